"""Tells any process whether Pomi's own voice is in the air, so that Pomi never answers itself."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pomelo_assistant import places

ECHO_SECONDS = 0.6  # for the sound card's buffer, a Bluetooth speaker and the room
MOUTH_SECONDS = 0.08  # that each shape of the mouth lasts


@contextmanager
def sounding() -> Iterator[None]:
    """Held by every way of speaking. A crash lets go of it too."""
    with _lock_file().open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        try:
            yield
        finally:
            os.utime(lock.fileno())


def is_sounding(within: float = ECHO_SECONDS) -> bool:
    """True while Pomi speaks, and for `within` seconds after."""
    try:
        with _lock_file().open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return abs(time.time() - os.fstat(lock.fileno()).st_mtime) < within
    except BlockingIOError:
        return True
    except FileNotFoundError:
        return False


def _lock_file() -> Path:
    return places.runtime() / "pomelo-voice.lock"
