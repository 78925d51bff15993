"""The pet's end of the socket. It never blocks, and no client gets more than its share."""

import socket
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from selectors import EVENT_READ, EVENT_WRITE, BaseSelector
from typing import Any, Protocol

from pomelo_assistant.companion.messages import (
    LONGEST,
    Id,
    Lines,
    Malformed,
    Message,
    Payload,
    decode,
    result,
)
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.peers import OWN_NAME, peer_process

MOST_CLIENTS = 64
READ_SIZE = 16384
TURN_SECONDS = 0.001  # a client that wants more has to queue for it
MOST_UNSENT = 4 * LONGEST
MOST_HELD = 8 * LONGEST  # for all clients together

Handler = Callable[["Client", Message], Payload | None]
Reply = Callable[[Payload | Failure | None], None]


class Host(Protocol):
    """Whoever the server works for."""

    def joined(self, client: "Client") -> None: ...
    def hear(self, client: "Client", message: Message) -> Payload | None: ...
    def left(self, client: "Client") -> None: ...
    def after(self, seconds: float, then: Callable[[], None]) -> None: ...


class Client:
    def __init__(self, connection: socket.socket, own: bool, server: "Server") -> None:
        self.process = peer_process(connection)
        self.own = own  # one of Pomi's processes
        self.agent: Any = None  # what the host knows of it, if it is an agent
        self._queued = False
        self._connection = connection
        self._server = server
        self._lines = Lines()
        self._unheard: deque[bytes] = deque()
        self._unsent = bytearray()
        self._asked: Id = None
        self._deferred = False
        self._owed = 0
        self._said_all = False
        self._awaited = 0
        connection.setblocking(False)

    @property
    def behind(self) -> bool:
        """It isn't reading, so news that can be done without should wait."""
        return bool(self._unsent)

    @property
    def held(self) -> int:
        return len(self._unsent) + len(self._lines)

    def send(self, message: Message) -> None:
        if self in self._server.clients:
            self._unsent += message.encode()
            self._write()
            self.await_turn()

    def defer(self) -> Reply:
        """For a handler whose answer comes later: it calls what this returns, once."""
        id, self._deferred = self._asked, True
        self._owed += 1

        def reply(outcome: Payload | Failure | None) -> None:
            self._owed -= 1
            self._reply(id, outcome)
            self.await_turn()

        return reply

    def close(self) -> None:
        if self in self._server.clients:
            self._server.clients.remove(self)
            self._await(0)
            self._connection.close()
            self._unheard.clear()
            self._unsent.clear()
            self._lines = Lines()
            self._server.host.left(self)

    def await_turn(self) -> None:
        """Nothing more is read from a client until what it has sent is dealt with."""
        if self not in self._server.clients:
            return
        finished = self._said_all and not (self._unheard or self._unsent or self._owed)
        if (finished and not self._queued) or len(self._unsent) > MOST_UNSENT:
            self.close()
            return
        listening = not (self._said_all or self._queued)
        self._await(EVENT_READ * listening | EVENT_WRITE * bool(self._unsent))
        if self.held > READ_SIZE:
            self._server.shed_load()

    def _await(self, events: int) -> None:
        if events != self._awaited:
            if self._awaited:
                self._server.selector.unregister(self._connection)
            if events:
                self._server.selector.register(self._connection, events, self._ready)
            self._awaited = events

    def _ready(self) -> None:
        if self._unsent:
            self._write()
        if self._awaited & EVENT_READ:
            self._take_turn()
        else:
            self.await_turn()

    def _take_turn(self) -> None:
        end, used = time.monotonic() + TURN_SECONDS, time.thread_time()
        self._queued = True  # meanwhile, which keeps an answer from closing it half way
        try:
            if not self._unheard:
                self._read()
            while self._unheard:
                self._answer(self._unheard.popleft())
                if time.monotonic() > end:
                    break
        finally:
            spent = time.thread_time() - used  # a busy machine isn't the client's fault
            if self._unheard or spent > TURN_SECONDS:
                self._server.queue_up(self._take_turn, spent)
            else:
                self._queued = False
            self.await_turn()

    def _read(self) -> None:
        try:
            data = self._connection.recv(READ_SIZE)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self._said_all = not data
        self._unheard += self._lines.feed(data or b"\n")  # the last line may lack its end

    def _answer(self, line: bytes) -> None:
        self._asked, self._deferred = None, False
        try:
            message = decode(line)
            self._asked = message.id
            facts = self._server.host.hear(self, message)
        except Failure as failure:
            self._reply(failure.id if isinstance(failure, Malformed) else self._asked, failure)
        except Exception:
            self._reply(self._asked, Failure(_("Something went wrong inside Pomi.")))
            raise
        else:
            if not self._deferred:
                self._reply(message.id, facts)

    def _reply(self, id: Id, outcome: Payload | Failure | None) -> None:
        if self in self._server.clients and (id is not None or isinstance(outcome, Failure)):
            self._unsent += result(id, outcome).encode()
            self._write()

    def _write(self) -> None:
        try:
            del self._unsent[: self._connection.send(self._unsent)]
        except BlockingIOError:
            pass
        except OSError:  # it has gone, but what it sent before is still worth reading
            self._unsent.clear()


class Server:
    def __init__(self, path: Path, selector: BaseSelector, host: Host) -> None:
        self.path = path
        self.selector = selector
        self.host = host
        self.clients: set[Client] = set()
        self._queue: deque[Callable[[], None]] = deque()
        self._spent = 0.0  # since the last pause
        self._pausing = False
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

    def admit(self, connection: socket.socket, own: bool) -> Client:
        client = Client(connection, own, self)
        self.clients.add(client)
        client.await_turn()
        return client

    def queue_up(self, turn: Callable[[], None], spent: float) -> None:
        """Greedy clients go one by one, with pauses: together they get under half of the time."""
        self._queue.append(turn)
        self._spent += spent
        self._pause()

    def _pause(self) -> None:
        if self._queue and not self._pausing:
            self.host.after(3 * self._spent + TURN_SECONDS, self._next_in_queue)
            self._pausing, self._spent = True, 0

    def _next_in_queue(self) -> None:
        try:
            self._queue.popleft()()
        finally:
            self._pausing = False
            self._pause()

    def shed_load(self) -> None:
        if sum(client.held for client in self.clients) > MOST_HELD:
            max(self.clients, key=lambda client: client.held).close()

    def _accept(self) -> None:
        connection, name = self._listener.accept()
        own = isinstance(name, bytes) and name.startswith(OWN_NAME)
        # Counted apart, so that a crowd of agents can't keep the assistant out.
        if sum(client.own == own for client in self.clients) < MOST_CLIENTS * (1 + own):
            self.host.joined(self.admit(connection, own))
            return
        full = Failure(_("Pomi can't take more than {count} clients.").format(count=MOST_CLIENTS))
        with connection, suppress(OSError):
            connection.send(result(None, full).encode())
