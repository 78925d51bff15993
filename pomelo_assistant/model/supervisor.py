"""`--serve`: keeps one llama-server for this user, until it has been idle for a while."""

import os
import select
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places, settings
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model import choice, client, diagnosis, prompt, prompt_cache, server, trial
from pomelo_assistant.model.choice import Setup
from pomelo_assistant.model.waiting import Patience
from pomelo_assistant.storage import claim


def serve() -> None:
    setup = choice.setup()
    lock = claim(_lock_file())
    if lock is None:
        raise Failure(_("The model server is already running."))
    for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(ending, lambda *_details: sys.exit(0))
    with socket.socket(socket.AF_UNIX) as door:
        try:
            lease_socket().unlink(missing_ok=True)
            door.bind(str(lease_socket()))
            lease_socket().chmod(0o600)
            door.listen()
            _serve_fastest(setup, door)
        finally:
            lease_socket().unlink(missing_ok=True)
            os.close(lock)


def stop() -> None:
    with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
        connection.connect(str(lease_socket()))
        credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        pid = struct.unpack("3i", credentials)[0]
        if pid > 0:  # it is 0 from inside a container, and that would mean our own group
            os.kill(pid, signal.SIGTERM)
            os.kill(pid, signal.SIGCONT)
            Patience().wait_until(lambda: not is_running())


def is_running() -> bool:
    lock = claim(_lock_file())
    if lock is not None:
        os.close(lock)
    return lock is None


def lease_socket() -> Path:
    return places.runtime() / "pomelo-assistant-lease.sock"


def _lock_file() -> Path:
    return places.runtime() / "pomelo-assistant-model.lock"


def _serve_fastest(setup: Setup, door: socket.socket) -> None:
    program = trial.faster_server(setup)
    if program != setup.server:
        with suppress(Failure):
            return _serve(program, setup, door)
        trial.remember(setup, "cpu")
    return _serve(setup.server, setup, door)


def _serve(program: Path, setup: Setup, door: socket.socket) -> None:
    leases: list[socket.socket] = []
    try:
        greeting = f"{choice.fingerprint(*setup)}\n".encode()
        with server.running(program, setup.model, *prompt_cache.flags()) as process:
            prompt.fixed()  # imports every tool, which may as well happen while the model loads
            server.wait_until_loaded(process)
            prompt_cache.prime(program, setup.model)
            _lend_until_idle(process, door, leases, greeting)
    except client.Gone:
        raise diagnosis.failure() from None
    except (Failure, OSError) as error:
        diagnosis.note(error)
        raise diagnosis.failure() from None
    finally:
        for lease in leases:  # only now, when the log says why
            lease.close()


def _lend_until_idle(
    process: "subprocess.Popen[bytes]",
    door: socket.socket,
    leases: list[socket.socket],
    greeting: bytes,
) -> None:
    last_used = time.monotonic()
    while leases or time.monotonic() - last_used < settings.IDLE_MINUTES.get() * 60:
        stirring = select.select([door, *leases], [], [], 0.5)[0]
        if process.poll() is not None:
            raise client.Gone
        for connection in stirring:
            last_used = time.monotonic()
            if connection is door:
                leases.append(door.accept()[0])
                with suppress(ConnectionError):
                    leases[-1].sendall(greeting)
            else:
                leases.remove(connection)
                connection.close()
