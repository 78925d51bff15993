"""A mind's end of the pet's socket."""

import os
import signal
import socket
import struct
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.companion.messages import Lines, Message, decode
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

STOP_SECONDS = 5


class Connection:
    def __init__(self, path: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self._lines = Lines()
        try:
            self.socket.connect(str(path))
        except OSError as cause:
            self.socket.close()
            raise Failure(_("Pomi isn't running.")) from cause

    def send(self, message: Message) -> None:
        with suppress(ConnectionError):  # `receive` reports that the pet has gone
            self.socket.sendall(message.encode())

    def act(self, action: str, **params: object) -> None:
        self.send(Message("action", {"action": action, "params": params}))

    def receive(self) -> list[Message] | None:
        """Waits for data. None once the pet has gone."""
        try:
            data = self.socket.recv(65536)
        except ConnectionError:
            return None
        return [decode(line) for line in self._lines.feed(data)] if data else None


def peer_process(connection: socket.socket) -> int:
    credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    return int(struct.unpack("3i", credentials)[0])


def stop_pets() -> None:
    """Ends this user's pet on every display, and waits until each has gone."""
    first = places.companion_socket()
    for path in first.parent.glob(f"{first.stem}*.sock"):
        with suppress(Failure, ProcessLookupError):
            _stop(Connection(path))


def _stop(pet: Connection) -> None:
    with pet.socket:
        process = peer_process(pet.socket)
        if process <= 0:  # in another PID namespace; 0 would signal our own group
            return
        os.kill(process, signal.SIGTERM)
        pet.socket.settimeout(STOP_SECONDS)
        try:
            while pet.receive() is not None:
                pass
        except TimeoutError:
            os.kill(process, signal.SIGKILL)
