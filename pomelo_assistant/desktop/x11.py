"""A connection to the X server, and the properties that everything else reads from it."""

import io
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from Xlib import X, Xatom, error, ext
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

from pomelo_assistant.desktop.session import on_wayland
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

CONNECT_SECONDS = 5

Window = Any  # python-xlib has no types

# The others would cost the pet 1.5 MiB, and in python-xlib 0.33 RandR's errors replace the core's.
EXTENSIONS = ("MIT-SCREEN-SAVER", "SHAPE", "XFIXES", "XINERAMA", "XTEST")
ext.__extensions__[:] = [known for known in ext.__extensions__ if known[0] in EXTENSIONS]

# Another program's window can go away between any two requests.
VANISHED = (error.BadWindow, error.BadDrawable)


class Screen:
    """Used from one thread only."""

    def __init__(self, patient: bool = False) -> None:
        name = os.environ.get("DISPLAY")
        if not name:
            raise Failure(_("There is no desktop here: DISPLAY is not set."))
        try:
            with redirect_stdout(io.StringIO()):  # python-xlib prints its Xauthority warnings
                self.display = Display(name) if patient else _connect(name)
        except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as cause:
            raise Failure(_("I can't reach the display {name}.").format(name=name)) from cause
        self.root: Window = self.display.screen().root

    def is_wayland(self) -> bool:
        """XWayland before 23.1 doesn't announce itself."""
        return bool(self.display.query_extension("XWAYLAND") or on_wayland())

    def atom(self, name: str) -> int:
        return int(self.display.get_atom(name))

    def window(self, number: int) -> Window:
        return self.display.create_resource_object("window", number)

    def numbers(self, window: Window, name: str) -> list[int]:
        """A property of 32-bit items; empty if it, or the window, is missing."""
        found = self._property(window, name)
        return list(found.value) if found and found.format == 32 else []

    def text(self, window: Window, name: str) -> str:
        found = self._property(window, name)
        return found.value.decode(errors="replace") if found and found.format == 8 else ""

    def set_text(self, window: Window, name: str, text: str) -> None:
        window.change_property(self.atom(name), self.atom("UTF8_STRING"), 8, text.encode())

    def set_atoms(self, window: Window, name: str, atoms: Sequence[str]) -> None:
        window.change_property(self.atom(name), Xatom.ATOM, 32, [self.atom(a) for a in atoms])

    def message(self, window: Window, name: str, *data: int) -> Any:
        padded = [*data, 0, 0, 0, 0, 0][:5]
        return ClientMessage(window=window, client_type=self.atom(name), data=(32, padded))

    def ask_window_manager(self, window: Window, name: str, *data: int) -> None:
        mask = X.SubstructureRedirectMask | X.SubstructureNotifyMask
        self.root.send_event(self.message(window, name, *data), event_mask=mask)
        self.display.flush()

    def _property(self, window: Window, name: str) -> Any:
        with suppress(*VANISHED):
            return window.get_full_property(self.atom(name), X.AnyPropertyType, sizehint=1024)
        return None


def _connect(name: str) -> Any:
    """On a thread, as python-xlib would wait for ever for a server that is frozen."""
    from queue import Empty, SimpleQueue
    from threading import Thread

    outcome: SimpleQueue[Any] = SimpleQueue()

    def attempt() -> None:
        try:
            outcome.put(Display(name))
        except Exception as cause:
            outcome.put(cause)

    Thread(target=attempt, daemon=True).start()
    try:
        display = outcome.get(timeout=CONNECT_SECONDS)
    except Empty:
        raise TimeoutError from None
    if isinstance(display, Exception):
        raise display
    return display


@contextmanager
def connected(patient: bool = False) -> Iterator[Screen]:
    """Gives up on a server that doesn't answer, unless `patient`."""
    screen = Screen(patient)
    try:
        yield screen
        screen.display.sync()
    except error.ConnectionClosedError as cause:
        raise Failure(_("The connection to the display was lost.")) from cause
    finally:
        with suppress(error.ConnectionClosedError):
            screen.display.close()
