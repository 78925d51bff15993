"""Relays between a WebSocket and the pet: a message on one side is a line on the other.

It uses the library's sans-I/O layer, the only one that is the same from version 10 to the newest.
"""

import asyncio
from contextlib import closing
from functools import partial
from typing import Any

from websockets import client, server
from websockets.datastructures import Headers
from websockets.exceptions import PayloadTooBig
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.uri import WebSocketURI

from pomelo_assistant.bridge.pet_line import PetLine, too_long
from pomelo_assistant.bridge.stream import Stream, until_first
from pomelo_assistant.companion.messages import LONGEST, Payload, result
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

# Version 11 renamed them.
ClientProtocol = vars(client).get("ClientProtocol") or client.ClientConnection
ServerProtocol = vars(server).get("ServerProtocol") or server.ServerConnection

OPEN = 1  # of State, which that version also moved
GOING_AWAY = 1001
PING_SECONDS = 20


class WebSocket:
    def __init__(self, stream: Stream, protocol: Any) -> None:
        self._stream = stream
        self._protocol = protocol
        self._message = bytearray()
        self._heard = True
        self._early: list[Frame] = []  # what came together with the handshake
        self._closing = asyncio.Event()

    @classmethod
    def accept(cls, stream: Stream, headers: dict[str, str]) -> "WebSocket | None":
        """Answers a handshake. None if it was a faulty one."""
        protocol = ServerProtocol(max_size=LONGEST)
        needed = ("host", "connection", "upgrade", "sec-websocket-key", "sec-websocket-version")
        request = Request("/", Headers((name, headers.get(name, "")) for name in needed))
        protocol.receive_data(request.serialize())
        protocol.send_response(protocol.accept(*protocol.events_received()))
        websocket = cls(stream, protocol)
        websocket._flush()
        return websocket if websocket._is_open else None

    @classmethod
    async def connect(cls, stream: Stream, address: WebSocketURI, token: str) -> "WebSocket":
        """A redirect is a refusal like any other, so the token goes nowhere else."""
        protocol = ClientProtocol(address, max_size=LONGEST)
        request = protocol.connect()
        if token:
            request.headers["Authorization"] = f"Bearer {token}"
        protocol.send_request(request)
        websocket = cls(stream, protocol)
        websocket._flush()
        response = await websocket._response()
        if response.status_code != 101:
            raise Failure(_("It answered HTTP {status}.").format(status=response.status_code))
        if protocol.handshake_exc:
            raise _no_websocket()
        return websocket

    async def relay(self, hello: Payload) -> None:
        """Until either side has gone."""
        try:
            with closing(await PetLine.open(hello)) as pet:
                self._to_pet(pet, self._early)
                await until_first(
                    self._stream.pour(partial(self._receive, pet), into=pet),
                    pet.pour(partial(self._from_pet, pet), into=self._stream),
                    self._closing.wait(),
                )
        finally:
            if self._is_open:
                self._protocol.send_close(GOING_AWAY)
                self._flush()

    async def watch_pulse(self) -> None:
        """Ends once the peer is silent. Across a network, nothing else says that it has gone."""
        while self._heard and self._is_open:
            self._heard = False
            self._protocol.send_ping(b"")
            self._flush()
            await asyncio.sleep(PING_SECONDS)

    @property
    def _is_open(self) -> bool:
        return bool(self._protocol.state == OPEN)

    async def _response(self) -> Response:
        protocol, is_over = self._protocol, False
        while not is_over:
            data = await self._stream.read()
            try:
                protocol.receive_data(data) if data else protocol.receive_eof()
                is_over = not data or bool(protocol.handshake_exc)
            except Exception:  # version 10 lets its parser's errors of any kind out
                is_over = True
            match protocol.events_received():
                case [Response() as response, *frames]:
                    self._early = frames
                    return response
        raise _no_websocket()

    def _receive(self, pet: PetLine, data: bytes) -> None:
        self._heard = True
        if self._is_open:
            self._protocol.receive_data(data)
            self._to_pet(pet, self._protocol.events_received())

    def _to_pet(self, pet: PetLine, frames: list[Frame]) -> None:
        lines = bytearray()
        for frame in frames:
            if frame.opcode in DATA_OPCODES:
                self._message += frame.data
                if frame.fin:
                    # To JSON a carriage return is the same as a line feed, and to the pet it isn't.
                    lines += (self._message.strip() or b"null").replace(b"\n", b"\r") + b"\n"
                    self._message.clear()
        pet.write(bytes(lines))
        if not self._is_open:
            if isinstance(self._protocol.parser_exc, PayloadTooBig):
                self._explain(too_long())
            self._closing.set()
        self._flush()

    def _from_pet(self, pet: PetLine, data: bytes) -> None:
        if self._is_open:
            for line in pet.lines(data):
                self._protocol.send_text(line)
            self._flush()

    def _explain(self, failure: Failure) -> None:
        """Gets a result in ahead of the closing frame that the library has ready."""
        frame = Frame(Opcode.TEXT, result(None, failure).encode().strip())
        is_client = isinstance(self._protocol, ClientProtocol)
        self._stream.write(frame.serialize(mask=is_client))

    def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            self._stream.write(data)


def _no_websocket() -> Failure:
    return Failure(_("What answered isn't a WebSocket server."))
