"""Using the model from any process.

A lease is a connection to the supervisor. One line arrives on it when the model is ready, the
model stays loaded while it is open, and it closes when the server has stopped.
"""

import select
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from pomelo_assistant.model import choice, client, diagnosis, supervisor
from pomelo_assistant.model.waiting import TICK, Patience, PatientSocket


@contextmanager
def lease(cancelled: Event | None = None) -> Iterator[None]:
    """Waits for the chosen model, starting it if need be, and keeps it loaded meanwhile."""
    wanted = choice.fingerprint(*choice.setup())
    for _attempt in range(2):
        with _connect(Patience(cancelled)) as connection:
            loaded = _line(connection)
            if loaded == wanted:
                try:
                    yield
                    return
                except client.Gone:
                    if not select.select([connection], [], [], 2)[0]:
                        supervisor.stop()  # its server lives, but is of no use
                    break
        if not loaded:
            break
        supervisor.stop()  # the settings have changed since it started
    raise diagnosis.failure()


def _line(connection: PatientSocket) -> str:
    with suppress(ConnectionError), connection.makefile() as lines:
        return lines.readline().rstrip("\n")
    return ""


def _connect(patience: Patience) -> PatientSocket:
    child = None
    while True:
        patience.check()
        with suppress(FileNotFoundError, ConnectionError):
            return PatientSocket(supervisor.lease_socket(), patience)
        if (child is None or child.returncode is not None) and not supervisor.is_running():
            if child:
                raise diagnosis.failure()
            child = _start_supervisor()
        time.sleep(TICK)


def _start_supervisor() -> "subprocess.Popen[bytes]":
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "pomelo_assistant", "--serve"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    Thread(target=child.wait, daemon=True).start()
    return child
