"""The pet's end of the socket. It never blocks, so no client can slow the pet."""

import socket
from collections.abc import Callable
from pathlib import Path
from selectors import EVENT_READ, EVENT_WRITE, BaseSelector

from pomelo_assistant.companion.messages import LONGEST, Lines, Message, Payload, decode
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.peers import peer_process

MOST_CLIENTS = 64
READ_SIZE = 8192  # a turn of the loop takes only this much from each client
MOST_UNSENT = 4 * LONGEST

Handler = Callable[["Client", Message], Payload | None]


class Client:
    def __init__(self, connection: socket.socket, server: "Server") -> None:
        self.process = peer_process(connection)
        self._connection = connection
        self._server = server
        self._lines = Lines()
        self._unsent = bytearray()
        connection.setblocking(False)
        server.selector.register(connection, EVENT_READ, self._ready)

    def send(self, message: Message) -> None:
        if self in self._server.clients:
            self._unsent += message.encode()
            self._write()

    def close(self) -> None:
        if self in self._server.clients:
            self._server.clients.remove(self)
            self._server.selector.unregister(self._connection)
            self._connection.close()

    def _ready(self) -> None:
        if self._unsent:
            self._write()
        try:
            data = self._connection.recv(READ_SIZE)
            for line in self._lines.feed(data):
                self._answer(line)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        except Failure as too_long:
            self._refuse(too_long, None)
            data = b""
        if not data:
            self.close()

    def _answer(self, line: bytes) -> None:
        message = None
        try:
            message = decode(line)
            facts = self._server.on_message(self, message) or {}
        except Failure as failure:
            self._refuse(failure, message.id if message else None)
        else:
            if message.id is not None:
                self.send(Message("result", {"ok": True, **facts}, message.id))

    def _refuse(self, failure: Failure, id: str | int | None) -> None:
        self.send(Message("result", {"ok": False, "error": str(failure)}, id))

    def _write(self) -> None:
        try:
            del self._unsent[: self._connection.send(self._unsent)]
        except BlockingIOError:
            pass
        except OSError:  # it has gone, but what it sent before is still worth reading
            self._unsent.clear()
        if len(self._unsent) > MOST_UNSENT:
            self.close()
        else:
            events = EVENT_READ | (EVENT_WRITE if self._unsent else 0)
            self._server.selector.modify(self._connection, events, self._ready)


class Server:
    def __init__(
        self,
        path: Path,
        selector: BaseSelector,
        on_join: Callable[[Client], None],
        on_message: Handler,
    ) -> None:
        self.path = path
        self.selector = selector
        self.on_message = on_message
        self.clients: set[Client] = set()
        self._on_join = on_join
        self._listener = socket.socket(socket.AF_UNIX)
        try:
            path.unlink(missing_ok=True)
            self._listener.bind(str(path))
            path.chmod(0o600)  # nobody can connect before `listen`
        except OSError as cause:
            message = _("I can't listen on {path}: {cause}")
            raise Failure(message.format(path=path, cause=cause)) from cause
        self._listener.listen(MOST_CLIENTS)
        selector.register(self._listener, EVENT_READ, self._accept)

    def close(self) -> None:
        self.path.unlink(missing_ok=True)
        self._listener.close()

    def _accept(self) -> None:
        client = Client(self._listener.accept()[0], self)
        self.clients.add(client)
        if len(self.clients) > MOST_CLIENTS:
            client.close()
        else:
            self._on_join(client)
