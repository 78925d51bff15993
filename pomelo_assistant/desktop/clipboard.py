"""Text as it is copied, on an X connection of its own that never waits for the copier."""

from collections.abc import Callable
from typing import Any

from Xlib import X
from Xlib.ext import xfixes

from pomelo_assistant.desktop.x11 import Screen

LONGEST = 1000  # characters
# How KeePassXC, Bitwarden, KDE's programs and others mark a password.
SECRET = ("x-kde-passwordManagerHint", "application/x-nspasteboard-concealed-type")
INBOX = "_POMELO_CLIPBOARD"


class ClipboardWatch:
    def __init__(self, copied: Callable[[str | None], None]) -> None:
        """`copied` is given None for anything but text that may be told."""
        self._copied = copied
        self._screen = screen = Screen(patient=True)
        self._window = screen.root.create_window(
            0, 0, 1, 1, 0, 0, X.InputOnly, event_mask=X.PropertyChangeMask
        )
        self._awaited: tuple[int, int] | None = None  # the target, and when it was copied
        self._pieces: bytes | None = None  # of a long text, which comes in several
        self._handlers = {X.SelectionNotify: self._answered, X.PropertyNotify: self._piece_came}
        if fixes := screen.display.query_extension("XFIXES"):
            self._handlers[fixes.first_event] = self._new_owner
            screen.display.xfixes_query_version()
            screen.display.xfixes_select_selection_input(
                self._window, screen.atom("CLIPBOARD"), xfixes.XFixesSetSelectionOwnerNotifyMask
            )
        screen.display.sync()

    def fileno(self) -> int:
        return int(self._screen.display.fileno())

    def close(self) -> None:
        self._screen.display.close()

    def drain(self) -> None:
        display = self._screen.display
        while display.pending_events():
            event = display.next_event()
            if handler := self._handlers.get(event.type):
                handler(event)
            display.flush()

    def _new_owner(self, event: Any) -> None:
        self._pieces = None
        self._copied(None)
        self._ask_for("TARGETS", event.selection_timestamp)

    def _ask_for(self, target: str, time: int) -> None:
        atom = self._screen.atom
        self._awaited = (atom(target), time)
        self._window.convert_selection(atom("CLIPBOARD"), atom(target), atom(INBOX), time)

    def _answered(self, event: Any) -> None:
        """An answer about an earlier copy may come from the next owner, whose is a secret."""
        atom = self._screen.atom
        if (event.target, event.time) != self._awaited or event.property == X.NONE:
            return
        self._awaited, answer = None, self._take()
        if answer is None:
            return
        if event.target == atom("TARGETS"):
            offered = set(answer.value)
            if atom("UTF8_STRING") in offered and offered.isdisjoint(map(atom, SECRET)):
                self._ask_for("UTF8_STRING", event.time)
        elif answer.property_type == atom("INCR"):
            self._pieces = b""
        elif answer.format == 8:
            self._tell(answer.value)

    def _piece_came(self, event: Any) -> None:
        """All are taken, though few are kept: some owners serve nobody else until then."""
        if self._pieces is None or event.state != X.PropertyNewValue:
            return
        piece = self._take()
        if piece and piece.format == 8 and piece.value:
            self._pieces = (self._pieces + piece.value)[: 4 * LONGEST]
        else:
            self._tell(self._pieces)
            self._pieces = None

    def _take(self) -> Any:
        inbox = self._screen.atom(INBOX)
        found = self._window.get_property(inbox, X.AnyPropertyType, 0, LONGEST)  # of 4 bytes each
        self._window.delete_property(inbox)
        return found

    def _tell(self, data: bytes) -> None:
        self._copied(data.decode(errors="replace")[:LONGEST] or None)
