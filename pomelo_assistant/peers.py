"""The process at the other end of one of our sockets."""

import os
import signal
import socket
import struct
import time
from contextlib import suppress
from pathlib import Path

GRACE_SECONDS = 5  # to end by itself
OWN_NAME = b"\0pomelo-assistant-"


def own_socket() -> socket.socket:
    """Its name tells the listener, before a word is said, that it is ours and not an agent's."""
    connection = socket.socket(socket.AF_UNIX)
    connection.bind(OWN_NAME + os.urandom(8).hex().encode())
    return connection


def peer_process(connection: socket.socket) -> int:
    credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    return int(struct.unpack("3i", credentials)[0])


def stop_listener(path: Path) -> None:
    """Ends the process that listens there, if any does, and waits until it has gone."""
    with own_socket() as connection, suppress(OSError):
        connection.connect(str(path))
        process = peer_process(connection)
        if process <= 0:  # in another PID namespace; 0 would signal our own group
            return
        for ending in (signal.SIGTERM, signal.SIGKILL):
            os.kill(process, ending)
            if _ends(process):
                return


def _ends(process: int) -> bool:
    deadline = time.monotonic() + GRACE_SECONDS
    while time.monotonic() < deadline:
        try:
            state = Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2].split()[0]
        except (FileNotFoundError, ProcessLookupError):
            return True
        if state == b"Z":
            return True
        time.sleep(0.01)
    return False
