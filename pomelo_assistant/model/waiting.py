"""Waiting for the model in a way that Esc, or a time limit, can always end."""

import select
import socket
import time
from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import Any

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

SECONDS = 300  # enough for a Raspberry Pi to load the model from an SD card
TICK = 0.02


class Cancelled(Exception):
    """The user no longer wants the answer."""


class Patience:
    def __init__(self, cancelled: Event | None = None) -> None:
        self._cancelled = cancelled or Event()
        self._deadline = time.monotonic() + SECONDS

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled
        if time.monotonic() > self._deadline:
            message = _("The model took more than {seconds} seconds, so I stopped waiting.")
            raise Failure(message.format(seconds=SECONDS))

    def wait_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.check()
            time.sleep(TICK)


class PatientSocket(socket.socket):
    """A UNIX socket whose `makefile` reads give up when the patience ends."""

    def __init__(self, path: Path, patience: Patience) -> None:
        super().__init__(socket.AF_UNIX)
        self._patience = patience
        self.settimeout(5)  # for connecting and sending
        try:
            self.connect(str(path))
        except OSError:
            self.close()
            raise

    def recv_into(self, *arguments: Any, **options: Any) -> int:
        self._patience.check()
        while not select.select([self], [], [], TICK)[0]:
            self._patience.check()
        return super().recv_into(*arguments, **options)
