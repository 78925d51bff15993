"""What one window says of itself."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant.desktop.x11 import Screen, Window

LONGEST = 300  # characters of anything that another program chose
CUT_NAME = 15  # the kernel keeps this much of a process's name


class Facts(NamedTuple):
    title: str
    process: str
    classes: tuple[str, ...]


def facts_of(screen: Screen, window: Window) -> Facts:
    title = screen.text(window, "_NET_WM_NAME") or screen.text(window, "WM_NAME")
    classes = screen.text(window, "WM_CLASS")[:LONGEST].split("\0")[:2]
    return Facts(title[:LONGEST], _process(screen, window) or classes[0], tuple(classes))


def _process(screen: Screen, window: Window) -> str:
    """A sandboxed or remote program's number means another process here, or none."""
    host = screen.text(window, "WM_CLIENT_MACHINE").partition(".")[0]
    if host not in ("", os.uname().nodename.partition(".")[0]):
        return ""
    with suppress(OSError, IndexError):
        folder = Path(f"/proc/{screen.numbers(window, '_NET_WM_PID')[0]}")
        words = (folder / "cmdline").read_text(errors="replace").replace("\0", " ").split()
        if words and folder.stat().st_uid == os.getuid():
            name = (folder / "comm").read_text(errors="replace").strip()
            files = (word.rpartition("/")[2] for word in words[:2] if len(name) == CUT_NAME)
            return next((file for file in files if file.startswith(name)), name)
    return ""
