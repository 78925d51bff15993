"""Requests and responses on one HTTP connection."""

import asyncio
from http import HTTPStatus
from typing import NamedTuple

import h11

from pomelo_assistant.bridge.pet_line import too_long
from pomelo_assistant.bridge.stream import Stream
from pomelo_assistant.companion.messages import LONGEST
from pomelo_assistant.failure import Failure

BODY_SECONDS = 30


class Request(NamedTuple):
    method: str
    path: str
    headers: dict[str, str]  # by lower-case name; a repeated one is joined with commas


class Refusal(Failure):
    """Is answered in plain text, and ends the connection."""

    def __init__(self, status: int, cause: object, headers: dict[str, str] | None = None) -> None:
        super().__init__(cause)
        self.status = status
        self.headers = headers or {}


class Http:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self._parser = h11.Connection(h11.SERVER)

    async def request(self) -> Request | None:
        """The next one, without its body. None once there will be no more."""
        if self._parser.our_state is not h11.IDLE:
            if (self._parser.our_state, self._parser.their_state) != (h11.DONE, h11.DONE):
                return None
            self._parser.start_next_cycle()
        event = await self._next_event()
        if not isinstance(event, h11.Request):
            return None
        headers: dict[str, str] = {}
        for raw_name, raw_value in event.headers:
            name, value = raw_name.decode(), raw_value.decode("latin-1")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        return Request(event.method.decode(), event.target.decode().partition("?")[0], headers)

    async def body(self) -> bytes:
        if self._parser.they_are_waiting_for_100_continue:
            self._send(h11.InformationalResponse(status_code=100, headers=[]))
        body = bytearray()
        async with asyncio.timeout(BODY_SECONDS):
            while isinstance(event := await self._next_event(), h11.Data):
                body += event.data
                if len(body) > LONGEST:
                    raise Refusal(413, too_long())
        return bytes(body)

    async def hung_up(self) -> None:
        """Ends when the client stops waiting for the response."""
        while len(self._parser.trailing_data[0]) < LONGEST and (data := await self.stream.read()):
            self._parser.receive_data(data)

    def respond(self, status: int, headers: dict[str, str], body: bytes = b"") -> None:
        fields = [*headers.items(), ("Content-Length", str(len(body)))]
        response = h11.Response(
            status_code=status, headers=fields, reason=HTTPStatus(status).phrase
        )
        self._send(response, h11.Data(data=body), h11.EndOfMessage())

    def refuse(self, refusal: Refusal) -> None:
        headers = {"Content-Type": "text/plain; charset=utf-8", "Connection": "close"}
        self._parser = h11.Connection(h11.SERVER)  # which may answer whatever came before
        self.respond(refusal.status, headers | refusal.headers, f"{refusal}\n".encode())

    def _send(self, *events: h11.Event) -> None:
        self.stream.write(b"".join(self._parser.send(event) or b"" for event in events))

    async def _next_event(self) -> object:
        try:
            while (event := self._parser.next_event()) is h11.NEED_DATA:
                self._parser.receive_data(await self.stream.read())
        except h11.RemoteProtocolError as cause:
            raise Refusal(cause.error_status_hint, cause) from cause
        return event
