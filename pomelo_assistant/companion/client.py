"""A mind's end of the pet's socket."""

import socket
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.companion.messages import Lines, Message, decode
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.peers import own_socket, stop_listener


class Connection:
    """Of one of our own processes: it is no agent, and hears no sensors, unless it says hello."""

    def __init__(self, to: Path | socket.socket) -> None:
        self._lines = Lines()
        if isinstance(to, socket.socket):
            self.socket = to
            return
        self.socket = own_socket()
        try:
            self.socket.connect(str(to))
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


def free_socket() -> Path:
    """For a new pet: the usual one, unless this user's pet on another display has it."""
    usual = places.companion_socket()
    try:
        Connection(usual).socket.close()
    except Failure:
        return usual
    return places.spare_companion_socket()


def stop_pets() -> None:
    """Ends this user's pet on every display, and waits until each has gone."""
    first = places.companion_socket()
    for path in first.parent.glob(f"{first.stem}*.sock"):
        stop_listener(path)
