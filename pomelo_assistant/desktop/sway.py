"""sway ignores where an X window asks to be, and its asking for the focus, so it is told."""

import os
import socket
import struct
from contextlib import suppress

RUN_COMMAND = 0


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
