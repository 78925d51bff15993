"""Whether the pet is wanted at login, and when the desktop is ready for it."""

import time

from pomelo_assistant import places, settings
from pomelo_assistant.desktop.x11 import Screen

LONGEST_WAIT = 30.0  # seconds; a session may have no window manager at all


def is_wanted() -> bool:
    """Only by those who have met it, so that one install doesn't put a pet on every account."""
    return settings.AUTOSTART.get() and (settings.GREETED.get() or _has_model())


def wait_for_window_manager(screen: Screen) -> None:
    deadline = time.monotonic() + LONGEST_WAIT
    while time.monotonic() < deadline:
        if screen.numbers(screen.root, "_NET_SUPPORTING_WM_CHECK"):
            return
        time.sleep(0.1)


def _has_model() -> bool:
    """Any model file counts, such as one that the release before 1.0 downloaded."""
    return "/" in settings.MODEL.get() or any(places.data().rglob("*.gguf"))
