"""Keeps what is typed through XIM in order.

An entry waits for the XIM server whenever it tells it where the cursor is. Xlib meanwhile stacks up
the answers to the keys sent so far, and then hands them out last first. So that a burst of keys
after a stall can't swap words, the server gets a key only once it has answered the one before.
"""

from collections import deque
from collections.abc import Iterator
from typing import Any

from gi.repository import Gdk, GLib, Gtk, Pango

from pomelo_assistant.ui.widgets import Widget

PAUSE_MILLISECONDS = 2
AFTER_EVENTS = GLib.PRIORITY_HIGH_IDLE  # so that every answer that has come is taken first


class KeyByKey:
    """With any other kind of input method, keys go straight through."""

    def __init__(self, entry: Widget) -> None:
        self._entry = entry
        self._by_xim = _input_module() == "xim"
        self._waiting: deque[Any] = deque()
        self._sent: deque[tuple[int, ...]] = deque(maxlen=8)

    def deliver(self, key: Any) -> None:
        if not self._by_xim or self._is_answer(key):
            Gtk.main_do_event(key)
            return
        self._waiting.append(key.copy())
        if len(self._waiting) == 1:
            GLib.timeout_add(PAUSE_MILLISECONDS, next, self._send(), False, priority=AFTER_EVENTS)

    def _is_answer(self, key: Any) -> bool:
        """Text comes as a key that no keyboard has, and a key that wasn't wanted comes back."""
        return not (key.hardware_keycode and key.time) or _identity(key) in self._sent

    def _send(self) -> Iterator[bool]:
        """Each `yield` is a pause."""
        while self._waiting:
            self._wait_for_server()
            yield True
            key = self._waiting[0]  # which stays there meanwhile, so that no second sender starts
            self._sent.append(_identity(key))
            Gtk.main_do_event(key)
            yield True
            self._waiting.popleft()

    def _wait_for_server(self) -> None:
        """A new layout makes the entry tell where its cursor is.

        It has to be the entry that is typed in: Xlib hangs if two wait at once.
        """
        if self._entry.has_focus():
            self._entry.set_attributes(Pango.AttrList())


def _input_module() -> str:
    context = Gtk.IMMulticontext()
    context.set_client_window(Gdk.get_default_root_window())  # only now does it choose
    return str(context.get_context_id())


def _identity(key: Any) -> tuple[int, ...]:
    return key.type, key.hardware_keycode, key.time
