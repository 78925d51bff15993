"""The pet's one event loop: descriptors, signals and the clock."""

import os
import selectors
import signal
import time
from collections.abc import Callable
from typing import Protocol

from Xlib.error import ConnectionClosedError

from pomelo_assistant.failure import report_fault
from pomelo_assistant.pet.clock import Clock


class HasDescriptor(Protocol):
    def fileno(self) -> int: ...


class Loop:
    def __init__(self) -> None:
        self.clock = Clock(time.monotonic())
        self.selector = selectors.DefaultSelector()
        self._running = True
        self._signals: dict[int, Callable[[], None]] = {}
        self._signalled, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(writer)
        self.watch(self._signalled, self._handle_signals)

    def watch(self, source: int | HasDescriptor, readable: Callable[[], None]) -> None:
        self.selector.register(source, selectors.EVENT_READ, readable)

    def on_signal(self, number: int, callback: Callable[[], None]) -> None:
        self._signals[number] = callback
        signal.signal(number, lambda _number, _frame: None)  # the wake-up pipe brings it here

    def stop(self) -> None:
        self._running = False

    def run(self, before_sleep: Callable[[], None]) -> None:
        while self._running:
            _guarded(before_sleep)
            due = self.clock.next_due
            ready = self.selector.select(None if due is None else due - time.monotonic())
            _guarded(self._tick)
            for key, _events in ready:
                _guarded(key.data)

    def _tick(self) -> None:
        self.clock.advance(time.monotonic())

    def _handle_signals(self) -> None:
        for number in os.read(self._signalled, 256):
            self._signals[number]()


def _guarded(step: Callable[[], None]) -> None:
    """A fault costs that one step, and the pet walks on."""
    try:
        step()
    except ConnectionClosedError:
        raise
    except Exception:
        report_fault()
