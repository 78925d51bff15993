"""`--serve`: keeps one llama-server for this user, until it has been idle for a while."""

import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from pomelo_assistant import places, settings
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model import (
    choice,
    client,
    diagnosis,
    lifeline,
    prompt,
    prompt_cache,
    server,
    trial,
)
from pomelo_assistant.model.choice import Setup
from pomelo_assistant.peers import stop_listener
from pomelo_assistant.storage import claim


def serve(sight: bool = False) -> None:
    setup = choice.setup(sight)
    lock = claim(_lock_file())
    if lock is None:
        raise Failure(_("The model server is already running."))
    for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(ending, lambda *_details: sys.exit(0))
    desk = _Desk(choice.fingerprint(*setup))
    try:
        threading.Thread(target=_end_with_pet, daemon=True).start()
        desk.open()
        _serve_fastest(setup, desk)
    except client.Gone:
        raise diagnosis.failure() from None
    except (Failure, OSError) as error:
        diagnosis.note(error)
        raise diagnosis.failure() from None
    finally:
        desk.close()
        os.close(lock)
        desk.end_leases()  # last, so that a borrower finds the log written and can start another


def stop() -> None:
    stop_listener(places.lease_socket())


def is_running() -> bool:
    lock = claim(_lock_file())
    if lock is not None:
        os.close(lock)
    return lock is None


def _end_with_pet() -> None:
    if lifeline.is_cut():
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _lock_file() -> Path:
    return places.runtime() / "pomelo-assistant-model.lock"


class _Desk:
    """Where the model is lent out: see lease.py."""

    def __init__(self, loaded: str) -> None:
        self._greeting = f"{loaded}\n".encode()
        self._door = socket.socket(socket.AF_UNIX)
        self._leases: list[socket.socket] = []

    def open(self) -> None:
        places.lease_socket().unlink(missing_ok=True)
        self._door.bind(str(places.lease_socket()))
        places.lease_socket().chmod(0o600)
        self._door.listen()

    def lend_until_idle(self, process: "subprocess.Popen[bytes]") -> None:
        """Its end is noticed at once, or the next question would be lent a dead server."""
        with os.fdopen(os.pidfd_open(process.pid), "rb") as ending:
            self._lend(ending.fileno())

    def _lend(self, ending: int) -> None:
        last_used = time.monotonic()
        while self._leases or time.monotonic() - last_used < settings.IDLE_MINUTES.get() * 60:
            watched: list[Any] = [ending, self._door, *self._leases]
            stirring = select.select(watched, [], [], 0.5)[0]
            if ending in stirring:
                raise client.Gone
            for connection in stirring:
                last_used = time.monotonic()
                if connection is self._door:
                    self._leases.append(self._door.accept()[0])
                    with suppress(ConnectionError):
                        self._leases[-1].sendall(self._greeting)
                else:
                    self._leases.remove(connection)
                    connection.close()

    def close(self) -> None:
        places.lease_socket().unlink(missing_ok=True)
        self._door.close()

    def end_leases(self) -> None:
        while self._leases:
            self._leases.pop().close()


def _serve_fastest(setup: Setup, desk: _Desk) -> None:
    program = trial.faster_server(setup)
    if program != setup.server:
        with suppress(client.Gone, Failure, OSError):
            return _serve(program, setup, desk)
        trial.remember(setup, "cpu")
        desk.end_leases()
    return _serve(setup.server, setup, desk)


def _serve(program: Path, setup: Setup, desk: _Desk) -> None:
    """Looking has no use for the tools' prompt, and nothing of a picture is saved."""
    flags = ("--mmproj", str(setup.projector)) if setup.projector else prompt_cache.flags()
    in_use = threading.Event()
    with server.running(program, setup.model, *flags, in_use=in_use) as process:
        prompt.fixed()  # imports every tool, which may as well happen while the model loads
        server.wait_until_loaded(process)
        if not setup.projector:
            prompt_cache.prime(program, setup.model)
        in_use.set()
        desk.lend_until_idle(process)
