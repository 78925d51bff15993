"""Requests and responses on one HTTP connection.

It reads the little that a client on loopback sends, strictly. h11 took a third of an MCP call.
"""

import asyncio
import re
import time
from http import HTTPStatus
from typing import NamedTuple

from pomelo_assistant.bridge.pet_line import too_long
from pomelo_assistant.bridge.stream import Stream
from pomelo_assistant.companion.messages import LONGEST
from pomelo_assistant.failure import Failure

BODY_SECONDS = 30
LONGEST_HEAD = 16 * 1024
REQUEST_LINE = re.compile(r"([A-Z]+) ([!-~]+) HTTP/1\.([01])")
HEADER = re.compile(r"([!-9;-~]+):([^\r\n\0]*)")
LENGTH = re.compile(r"[0-9]{1,18}")
CHUNK_SIZE = re.compile(r"([0-9a-fA-F]{1,16})(;.*)?")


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
    """Reading raises EOFError once there will be no more, and TimeoutError."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self._unread = bytearray()
        self._deadline = 0.0
        self._is_last = False

    async def request(self, seconds: float) -> Request:
        """The next one, without its body."""
        if self._is_last:
            raise EOFError
        self._deadline = time.monotonic() + seconds
        first, *lines = (await self._up_to(b"\r\n\r\n")).split("\r\n")
        method, target, minor = _parts(REQUEST_LINE, first)
        headers: dict[str, str] = {}
        for line in lines:
            name, value = _parts(HEADER, line)
            name, value = name.lower(), value.strip(" \t")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        self._is_last = minor == "0" or "close" in headers.get("connection", "").lower()
        return Request(method, target.partition("?")[0], headers)

    async def body(self, headers: dict[str, str]) -> bytes:
        self._deadline = time.monotonic() + BODY_SECONDS
        if headers.get("expect", "").lower() == "100-continue":
            self.stream.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        if "transfer-encoding" not in headers:
            _parts(LENGTH, length := headers.get("content-length", "0"))
            return await self._exactly(int(length), LONGEST)
        if headers["transfer-encoding"].lower() != "chunked" or "content-length" in headers:
            raise _not_http()
        body = bytearray()
        while size := int(_parts(CHUNK_SIZE, await self._up_to(b"\r\n"))[0], 16):
            body += await self._exactly(size, LONGEST - len(body))
            if await self._up_to(b"\r\n"):
                raise _not_http()
        while await self._up_to(b"\r\n"):  # trailers
            pass
        return bytes(body)

    async def hung_up(self) -> None:
        """Ends when the client stops waiting for the response."""
        while len(self._unread) < LONGEST and (data := await self.stream.read()):
            self._unread += data

    def respond(self, status: int, headers: dict[str, str], body: bytes = b"") -> None:
        headers = headers | {"Connection": "close"} if self._is_last else headers
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n{fields}"
        self.stream.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    def refuse(self, refusal: Refusal) -> None:
        self._is_last = True
        headers = {"Content-Type": "text/plain; charset=utf-8", **refusal.headers}
        self.respond(refusal.status, headers, f"{refusal}\n".encode())

    async def _up_to(self, mark: bytes) -> str:
        while (end := self._unread.find(mark, 0, LONGEST_HEAD)) < 0:
            if len(self._unread) >= LONGEST_HEAD:
                raise Refusal(431, "The headers are too long.")
            await self._read_more()
        text = self._unread[:end].decode("latin-1")
        del self._unread[: end + len(mark)]
        return text

    async def _exactly(self, count: int, most: int) -> bytes:
        if count > most:
            raise Refusal(413, too_long())
        while len(self._unread) < count:
            await self._read_more()
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data

    async def _read_more(self) -> None:
        async with asyncio.timeout_at(self._deadline):
            if not (data := await self.stream.read()):
                raise EOFError
        self._unread += data


def _parts(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    if not (found := pattern.fullmatch(text)):
        raise _not_http()
    return found.groups()


def _not_http() -> Refusal:
    return Refusal(400, "The request isn't well-formed HTTP/1.1.")
