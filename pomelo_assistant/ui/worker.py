"""The conversation's own thread, so that no tool or model ever freezes a window."""

from collections.abc import Callable
from contextvars import copy_context
from queue import SimpleQueue
from threading import Event, Thread

from gi.repository import GLib

from pomelo_assistant.failure import report_fault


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
                report_fault()


def on_main_thread(callback: Callable[..., None], *arguments: object) -> None:
    """It runs in the language that the caller is speaking."""
    GLib.idle_add(copy_context().run, callback, *arguments, priority=GLib.PRIORITY_DEFAULT)
