"""One part's installation, as seen and cancelled from another thread."""

import threading
import time
from collections import deque

SPEED_WINDOW = 8.0  # seconds


class Cancelled(Exception):
    """The user stopped the work. What has arrived is kept."""


class Progress:
    def __init__(self, total: int) -> None:
        self.total = total
        self.done = 0
        self.received = 0  # over the network; `done` includes what was here already
        self.note = ""  # what is going on, whenever that isn't receiving
        self._cancelled = threading.Event()
        self._samples: deque[tuple[float, int]] = deque()

    def cancel(self) -> None:
        self._cancelled.set()

    def stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def pause(self, seconds: float, note: str) -> None:
        self.note = note
        self._cancelled.wait(seconds)
        self.stop_if_cancelled()

    def speed(self) -> float:
        """Bytes a second, lately. The watcher's calls are the samples, so a stall reads as 0."""
        now, received = time.monotonic(), self.received
        if self.note:
            self._samples.clear()
        self._samples.append((now, received))
        while now - self._samples[0][0] > SPEED_WINDOW:
            self._samples.popleft()
        then, earlier = self._samples[0]
        return (received - earlier) / (now - then) if now > then else 0.0
