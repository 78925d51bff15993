"""Ends the supervisor with the pet, however that ends: its input is a connection to the pet."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.peers import OWN_NAME, own_socket

own_pet: Path | None = None  # in the assistant, the socket of the pet that started it


@contextmanager
def made() -> Iterator[int | None]:
    """None for a command with no pet about. An assistant whose pet has gone gets a cut one."""
    with own_socket() as line:
        is_connected = not line.connect_ex(str(own_pet or places.companion_socket()))
        yield line.fileno() if is_connected or own_pet else None


def is_cut() -> bool:
    """Waits for that, unless our input is no lifeline."""
    try:
        line = socket.socket(fileno=os.dup(0))
    except OSError:
        return False
    if line.family != socket.AF_UNIX or not os.fsencode(line.getsockname()).startswith(OWN_NAME):
        return False
    with suppress(OSError):
        while line.recv(4096):
            pass
    return True
