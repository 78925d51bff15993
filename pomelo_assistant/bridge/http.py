"""Requests and responses on one HTTP connection. h11 reads; a response is too plain to need it."""

import asyncio
import time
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
        self._deadline = 0.0
        self._parser = h11.Connection(h11.SERVER)

    async def request(self, seconds: float) -> Request | None:
        """The next one, without its body. None once there will be no more."""
        if self._parser.their_state is not h11.IDLE:
            if self._parser.their_state is h11.MUST_CLOSE:
                return None
            early, self._parser = self._parser.trailing_data[0], h11.Connection(h11.SERVER)
            if early:
                self._parser.receive_data(early)
        self._deadline = time.monotonic() + seconds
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
            self.stream.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        body, self._deadline = bytearray(), time.monotonic() + BODY_SECONDS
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
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n{fields}"
        self.stream.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    def refuse(self, refusal: Refusal) -> None:
        headers = {"Content-Type": "text/plain; charset=utf-8", "Connection": "close"}
        self.respond(refusal.status, headers | refusal.headers, f"{refusal}\n".encode())

    async def _next_event(self) -> object:
        try:
            while (event := self._parser.next_event()) is h11.NEED_DATA:
                async with asyncio.timeout_at(self._deadline):
                    self._parser.receive_data(await self.stream.read())
        except h11.RemoteProtocolError as cause:
            raise Refusal(cause.error_status_hint, cause) from cause
        return event
