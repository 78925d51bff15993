"""Who wants the events of which of other programs' windows."""

from collections.abc import Callable
from typing import Any

from Xlib import X, error

from pomelo_assistant.desktop.x11 import Screen, Window
from pomelo_assistant.pet.clock import Clock, Track

CHANGES = X.PropertyChangeMask | X.StructureNotifyMask
RESTLESS_AFTER = 12  # changes of title in a row, each within RESTLESS_GAP of the last
RESTLESS_GAP = 1.5  # seconds
LONGEST_DEAFNESS = 10  # seconds

Heard = Callable[[Any], None]  # takes an X event


class Watched:
    """A title that spins or counts would wake the pet all day, so it stops listening for spells."""

    def __init__(self, screen: Screen, clock: Clock, window: Window) -> None:
        self.listeners: list[Heard] = []
        self._screen = screen
        self._clock = clock
        self._window = window
        self._titles = (screen.atom("_NET_WM_NAME"), screen.atom("WM_NAME"))
        self._changes = 0
        self._changed_at = clock.now
        self._deafness = Track(clock)
        self._select(CHANGES | X.SubstructureNotifyMask * (window == screen.root))

    def hear(self, event: Any) -> None:
        if event.type == X.PropertyNotify and event.atom in self._titles:
            if self._deafness.playing:
                return
            in_a_row = self._clock.now - self._changed_at < RESTLESS_GAP
            self._changes, self._changed_at = self._changes * in_a_row + 1, self._clock.now
            if self._changes > RESTLESS_AFTER and self._window != self._screen.root:
                self._select(X.StructureNotifyMask)
                seconds = min(self._changes - RESTLESS_AFTER, LONGEST_DEAFNESS)
                self._deafness.after(seconds, lambda: self._listen_again(event))
                return
        self._tell(event)

    def close(self) -> None:
        self._deafness.stop()
        self._select(CHANGES * (self._window == self._screen.root))

    def _listen_again(self, missed: Any) -> None:
        self._changed_at = self._clock.now
        self._select(CHANGES)
        self._tell(missed)

    def _tell(self, event: Any) -> None:
        for heard in tuple(self.listeners):
            heard(event)

    def _select(self, events: int) -> None:
        self._window.change_attributes(event_mask=events, onerror=error.CatchError(error.BadWindow))


class Watchers:
    def __init__(self, screen: Screen, clock: Clock) -> None:
        self._screen = screen
        self._clock = clock
        self._watched: dict[int, Watched] = {}

    def add(self, window: Window, heard: Heard) -> None:
        """A window's events, which several may want at once. The root's include its children's."""
        if window.id not in self._watched:
            self._watched[window.id] = Watched(self._screen, self._clock, window)
        self._watched[window.id].listeners.append(heard)

    def remove(self, window: Window, heard: Heard) -> None:
        watched = self._watched.get(window.id)
        if watched and heard in watched.listeners:
            watched.listeners.remove(heard)
            if not watched.listeners:
                self._watched.pop(window.id).close()

    def move(self, heard: Heard, old: Window, new: Window) -> None:
        """Either may be None."""
        if new != old:
            if old:
                self.remove(old, heard)
            if new:
                self.add(new, heard)

    def pass_on(self, event: Any) -> None:
        window = getattr(event, "event", None) or getattr(event, "window", None)
        if watched := self._watched.get(getattr(window, "id", 0)):
            watched.hear(event)
