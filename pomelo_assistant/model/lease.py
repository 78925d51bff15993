"""Using the model from any process.

A lease is a connection to the supervisor. One line arrives on it when the model is ready, the
model stays loaded while it is open, and it closes when the server has stopped.
"""

import select
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model import choice, client, diagnosis, lifeline, supervisor
from pomelo_assistant.model.waiting import TICK, Patience, PatientSocket
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.own_command import OWN_COMMAND


@contextmanager
def lease(cancelled: Event | None = None, sight: bool = False) -> Iterator[None]:
    """Waits for the chosen model, starting it if need be, and keeps it loaded meanwhile."""
    try:
        connection = _borrow(Patience(cancelled), sight)
    except OSError as error:
        cause = cause_of(error)
        raise Failure(_("The model server couldn't start: {detail}").format(detail=cause)) from None
    with connection:
        try:
            yield
        except client.Gone:
            if not select.select([connection], [], [], 2)[0]:
                supervisor.stop()  # its server lives, but is of no use
            raise diagnosis.failure() from None


def _borrow(patience: Patience, sight: bool) -> socket.socket:
    wanted = choice.fingerprint(*choice.setup(sight))
    with _connect(patience, sight) as connection:
        loaded = _line(connection)
        if loaded == wanted:
            return socket.socket(fileno=connection.detach())
    if not loaded:
        raise diagnosis.failure()
    supervisor.stop()  # the settings have changed since it started, or the need for sight
    return _borrow(patience, sight)


def _line(connection: PatientSocket) -> str:
    with suppress(ConnectionError), connection.makefile() as lines:
        return lines.readline().rstrip("\n")
    return ""


def _connect(patience: Patience, sight: bool) -> PatientSocket:
    child = None
    while True:
        patience.check()
        with suppress(FileNotFoundError, ConnectionError):
            return PatientSocket(places.lease_socket(), patience)
        if (child is None or child.returncode is not None) and not supervisor.is_running():
            if child:
                raise diagnosis.failure()
            child = _start_supervisor(sight)
        time.sleep(TICK)


def _start_supervisor(sight: bool) -> "subprocess.Popen[bytes]":
    with diagnosis.new_log() as log, lifeline.made() as line:
        child = subprocess.Popen(
            [*OWN_COMMAND, "--serve-sight" if sight else "--serve"],
            stdin=subprocess.DEVNULL if line is None else line,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    Thread(target=child.wait, daemon=True).start()
    return child
