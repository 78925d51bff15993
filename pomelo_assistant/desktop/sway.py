"""sway ignores where an X window asks to be and whether it wants the focus, so it is told."""

import os
import socket
import struct
from contextlib import suppress

RUN_COMMAND = 0


def never_focus_on_opening(window: int) -> None:
    """The rule outlives the window, whose number may pass to another program."""
    _run(f'no_focus [id={window} instance="^pomelo-assistant$" window_type="utility"]')


def place(window: int, x: int, y: int, focus: bool) -> bool:
    """False while sway hasn't shown the window yet."""
    return _run(f"[id={window}] move absolute position {x} {y}" + ", focus" * focus)


def is_running() -> bool:
    return "SWAYSOCK" in os.environ


def _run(command: str) -> bool:
    with suppress(KeyError, OSError), socket.socket(socket.AF_UNIX) as ipc:
        ipc.settimeout(1)
        ipc.connect(os.environ["SWAYSOCK"])
        ipc.sendall(b"i3-ipc" + struct.pack("=II", len(command), RUN_COMMAND) + command.encode())
        with ipc.makefile("rb") as reply:
            length = int.from_bytes(reply.read(14)[6:10], "little")
            return b"false" not in reply.read(length)
    return False
