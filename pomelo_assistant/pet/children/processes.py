"""Starts the pet's child processes, tells when each has ended, and leaves none behind."""

import os
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from pomelo_assistant.failure import warn
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.own_command import INPUT, spawn
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.loop import Loop
from pomelo_assistant.storage import memory_file

FAREWELL_SECONDS = 3  # for each to end by itself, when the pet does


class Child:
    """One that can't be started just ends at once, so its owner has one case to handle."""

    def __init__(self, ended: Callable[["Child"], None]) -> None:
        self.id = 0  # while it runs
        self.trouble = ""  # why it couldn't be started
        self.ended = ended

    def signal(self, number: int) -> None:
        if self.id:
            os.kill(self.id, number)


class Children:
    """A killed pet stops nobody, so a child also ends with its job, its line to us, or `tied`."""

    def __init__(self, loop: Loop) -> None:
        self._clock = loop.clock
        self._running: dict[int, Child] = {}
        loop.on_signal(signal.SIGCHLD, self._reap)

    def start(
        self,
        command: Sequence[str],
        files: Mapping[int, int],
        ended: Callable[[Child], None] = lambda _child: None,
    ) -> Child:
        """`files` is as for `spawn`."""
        child = Child(ended)
        try:
            child.id = spawn(command, files)
        except (OSError, ValueError) as error:  # the latter for a NUL in a path
            child.trouble = cause_of(error) if isinstance(error, OSError) else str(error)
            warn(f"{command[0]}: {child.trouble}")
            Track(self._clock).after(0, lambda: ended(child))
        else:
            self._running[child.id] = child
        return child

    def run(
        self, command: Sequence[str], given: bytes, stream: int, done: Callable[[bytes], None]
    ) -> None:
        """For one job. `given` is its input, and `done` gets what it wrote to `stream`."""
        written = memory_file()

        def ended(child: Child) -> None:
            with written:
                written.seek(0)
                output = written.read()
            done(output or child.trouble.encode())

        with memory_file() as source:
            source.write(given)
            source.seek(0)
            self.start(command, {INPUT: source.fileno(), stream: written.fileno()}, ended)

    def stop(self) -> None:
        deadline = time.monotonic() + FAREWELL_SECONDS
        for child in self._running.values():
            child.signal(signal.SIGTERM)
        for child in self._running.values():
            while not os.waitpid(child.id, os.WNOHANG)[0]:
                if time.monotonic() > deadline:
                    child.signal(signal.SIGKILL)
                time.sleep(0.005)

    def _reap(self) -> None:
        """Also those that nobody waits for, such as the player of a sound."""
        with suppress(ChildProcessError):
            while process := os.waitpid(-1, os.WNOHANG)[0]:
                if child := self._running.pop(process, None):
                    child.id = 0
                    child.ended(child)
