"""Waiting to see a change really happen."""

import time
from collections.abc import Callable


def comes_true(condition: Callable[[], object], seconds: float = 2) -> bool:
    deadline = time.monotonic() + seconds
    pause = 0.005
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
        pause = min(2 * pause, 0.1)
    return True
