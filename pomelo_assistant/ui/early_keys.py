"""Keys in a window that the hotkey opens, made to get along with input methods."""

from collections.abc import Callable
from typing import Any

from gi.repository import Gdk

from pomelo_assistant.ui.widgets import Timer, Widget

SETTLE_SECONDS = 0.25


class EarlyKeys:
    """Keys typed at the instant of focus would slip past the input method, so they wait for it."""

    def __init__(self, window: Widget, escaped: Callable[[], None]) -> None:
        self._window = window
        self._held: list[Any] = []
        self._settling = Timer(self._release)
        window.connect("focus-in-event", lambda *_: self._settling.start(SETTLE_SECONDS))
        window.connect("key-press-event", self._hold)
        window.connect("key-release-event", self._hold)
        # After the others: an Escape that cancels a composition never gets this far.
        window.connect_after(
            "key-press-event", lambda _w, key: escaped() if key.keyval == Gdk.KEY_Escape else None
        )

    def _hold(self, _window: Widget, key: Any) -> bool:
        if self._settling.running:
            self._held.append(key.copy())
        return self._settling.running

    def _release(self) -> None:
        held, self._held = self._held, []
        for key in held:
            self._window.event(key)
