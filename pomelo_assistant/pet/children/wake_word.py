"""Keeps the process that waits for Pomi's name running."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pomelo_assistant.audio.listening.process import Process
from pomelo_assistant.failure import Failure, warn
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

FIRST_WAIT, LONGEST_WAIT = 2.0, 60.0  # seconds before trying again


class WakeWord:
    """It tells through a pipe of our own, so no client of the socket can pass for it."""

    def __init__(self, pet: "Pet") -> None:
        self.has_microphone = False
        self._pet = pet
        self._process: Process | None = None
        self._retry = Track(pet.loop.clock)
        self._wait = FIRST_WAIT
        self._start()

    def stop(self) -> None:
        self._retry.stop()
        if process := self._process:
            self._process, self.has_microphone = None, False
            self._pet.loop.selector.unregister(process)
            process.stop()

    def _start(self) -> None:
        with Path(os.devnull).open() as nothing:
            self._process = Process("wake_word", nothing.fileno())
        self._pet.loop.watch(self._process, self._hear)

    def _hear(self) -> None:
        for kind, value in self._process.events() if self._process else ():
            if kind == "opened":
                self.has_microphone = True
                self._retry.after(LONGEST_WAIT, self._recovered)
            elif kind == "woken" and not self._pet.hearing.recording:
                self._pet.summon("listen", by_name=True)
            elif kind == "lacking":
                self._complain(value)
            elif kind == "failed":
                self._failed(value)
            self._pet.hearing.review()

    def _recovered(self) -> None:
        self._wait = FIRST_WAIT

    def _failed(self, cause: str) -> None:
        """It is told the second time, as the sound server may be late at login, and only then."""
        self.stop()
        self._retry.after(self._wait, self._start)
        if self._wait == 2 * FIRST_WAIT:
            self._complain(cause)
        self._wait = min(2 * self._wait, LONGEST_WAIT)

    def _complain(self, cause: str) -> None:
        message = _("I can't listen for my name. {cause}").format(cause=cause)
        warn(message)
        with suppress(Failure):  # while hidden
            self._pet.overlays.show_bubble(message)
