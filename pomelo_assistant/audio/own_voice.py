"""Tells any process whether Pomi's own voice is in the air, so that Pomi never answers itself."""

import fcntl
import os
import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pomelo_assistant import places

ECHO_SECONDS = 0.6  # for the sound card's buffer, a Bluetooth speaker and the room
MOUTH_SECONDS = 0.08  # that each shape of the mouth lasts
LOCK = struct.Struct("hhqqi0q")  # C's struct flock


@contextmanager
def sounding() -> Iterator[None]:
    """Held by every way of speaking. A crash lets go of it too."""
    with _lock_file().open("a+") as lock:
        fcntl.fcntl(lock, fcntl.F_OFD_SETLK, _whole_file(fcntl.F_RDLCK))
        try:
            yield
        finally:
            os.utime(lock.fileno())


def is_sounding(within: float = ECHO_SECONDS) -> bool:
    """True while Pomi speaks, and for `within` seconds after."""
    try:
        with _lock_file().open() as lock:
            # Only asked about, not taken, or two listeners would take each other for the voice.
            holder = fcntl.fcntl(lock, fcntl.F_OFD_GETLK, _whole_file(fcntl.F_WRLCK))
            is_held = LOCK.unpack(holder)[0] != fcntl.F_UNLCK
            return is_held or abs(time.time() - os.fstat(lock.fileno()).st_mtime) < within
    except FileNotFoundError:
        return False


def _whole_file(kind: int) -> bytes:
    return LOCK.pack(kind, os.SEEK_SET, 0, 0, 0)


def _lock_file() -> Path:
    return places.runtime() / "pomelo-voice.lock"
