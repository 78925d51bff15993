"""The conversation's own thread, so that no tool or model ever freezes a window."""

import traceback
from collections.abc import Callable
from contextvars import copy_context
from queue import SimpleQueue
from threading import Event, Thread

from gi.repository import GLib


class Worker:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        Thread(target=self._work, daemon=True).start()

    def add(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)

    def wait(self, seconds: float) -> None:
        """For the jobs so far."""
        reached = Event()
        self.add(reached.set)
        reached.wait(seconds)

    def _work(self) -> None:
        while True:
            try:
                self._jobs.get()()
            except Exception:
                traceback.print_exc()


def on_main_thread(callback: Callable[..., None], *arguments: object) -> None:
    """It runs in the language that the caller is speaking."""
    GLib.idle_add(copy_context().run, callback, *arguments, priority=GLib.PRIORITY_DEFAULT)
