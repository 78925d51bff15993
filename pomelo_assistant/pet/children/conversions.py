"""Runs the children that convert avatars and clips, one at a time, while the pet walks on."""

from collections.abc import Callable
from functools import partial

from pomelo_assistant.own_command import ERRORS, tied
from pomelo_assistant.pet.children.processes import Children

Done = Callable[[bytes], None]  # takes the end of the child's standard error

KEPT_BYTES = 4096


class Conversions:
    def __init__(self, children: Children) -> None:
        self._children = children
        self._waiting: dict[str, tuple[list[str], Done]] = {}
        self._busy = False

    def run(self, name: str, command: list[str], done: Done) -> None:
        """It replaces one of the same name that hasn't started. They go in the names' order."""
        self._waiting[name] = command, done
        self._next()

    def _next(self) -> None:
        if self._waiting and not self._busy:
            command, done = self._waiting.pop(min(self._waiting))
            self._children.run(tied(*command), b"", ERRORS, partial(self._finished, done))
            self._busy = True

    def _finished(self, done: Done, said: bytes) -> None:
        self._busy = False
        self._next()
        done(said[-KEPT_BYTES:])
