"""Runs the children that convert avatars and clips, one at a time, while the pet walks on."""

import os
from collections.abc import Callable

from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.own_command import tied
from pomelo_assistant.pet.loop import Loop

Done = Callable[[bytes], None]  # takes the end of the child's standard error

KEPT_BYTES = 4096


class Conversions:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._waiting: dict[str, tuple[list[str], Done]] = {}
        self._busy = False

    def run(self, name: str, command: list[str], done: Done) -> None:
        """It replaces one of the same name that hasn't started. They go in the names' order."""
        self._waiting[name] = command, done
        self._next()

    def _next(self) -> None:
        while self._waiting and not self._busy:
            command, done = self._waiting.pop(min(self._waiting))
            try:
                self._follow(_spawn(tied(*command)), done)
            except OSError as error:
                done(cause_of(error).encode())
            except ValueError as error:  # a NUL in a path
                done(str(error).encode())

    def _follow(self, errors: int, done: Done) -> None:
        said = b""

        def readable() -> None:
            nonlocal said
            if more := os.read(errors, KEPT_BYTES):
                said = (said + more)[-KEPT_BYTES:]
                return
            self._loop.selector.unregister(errors)
            os.close(errors)
            self._busy = False
            self._next()
            done(said)

        self._busy = True
        self._loop.watch(errors, readable)


def _spawn(command: list[str]) -> int:
    """Gives the child's standard error, which ends when it does. The pet reaps it."""
    reader, writer = os.pipe()
    actions = [
        (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_DUP2, writer, 2),
    ]
    try:
        os.posix_spawnp(command[0], command, os.environ, file_actions=actions)
    except OSError:
        os.close(reader)
        raise
    finally:
        os.close(writer)
    return reader
