"""Keys in the windows that the hotkey opens, made to get along with input methods."""

from collections.abc import Callable
from typing import Any

from gi.repository import Gdk, Gtk

from pomelo_assistant.ui.widgets import Timer, Widget
from pomelo_assistant.ui.xim import KeyByKey

# Counted in turns, since an input method connects only while the main loop is turning.
TURN_SECONDS = 0.01
TURNS_TO_CONNECT, TURNS_TO_REFOCUS = 20, 3


class EarlyKeys:
    """Keys typed at the instant of focus would slip past the input method, so they wait for it.

    They are held before GTK sees them, as Fcitx5 and IBus snoop on keys ahead of any window.
    """

    def __init__(self, entry: Widget, *windows: Widget) -> None:
        self._held: list[Any] = []
        self._deliver = KeyByKey(entry).deliver
        self._has_connected = False
        self._turns_left = 0
        self._turn = Timer(self._count_down)
        for window in windows:
            window.connect("focus-in-event", self._focused)
        Gdk.event_handler_set(self._sift)

    def _focused(self, *_event: object) -> None:
        self._turns_left = TURNS_TO_REFOCUS if self._has_connected else TURNS_TO_CONNECT
        self._turn.start(TURN_SECONDS)

    def _sift(self, event: Any) -> None:
        if event.type not in (Gdk.EventType.KEY_PRESS, Gdk.EventType.KEY_RELEASE):
            Gtk.main_do_event(event)
        elif self._turns_left:
            self._held.append(event.copy())
        else:
            self._deliver(event)

    def _count_down(self) -> None:
        self._turns_left -= 1
        if self._turns_left:
            self._turn.start(TURN_SECONDS)
            return
        self._has_connected = True
        held, self._held = self._held, []
        for key in held:
            self._deliver(key)


def on_escape(window: Widget, callback: Callable[[], None]) -> None:
    """After the other handlers, so an Escape that cancels a composition never gets here."""
    window.connect_after(
        "key-press-event", lambda _w, key: callback() if key.keyval == Gdk.KEY_Escape else None
    )
