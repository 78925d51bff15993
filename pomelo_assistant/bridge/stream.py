"""A connection's two directions, with the limits that keep one peer from holding up the rest.

asyncio's own streams wake a task for each piece, which doubles the cost of relaying one.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, cast

READ_SIZE = 16 * 1024  # from each peer in a turn of the loop
STALL_SECONDS = 60  # for a peer to make room for what it is sent
LINGER_SECONDS = 2

_buffer = memoryview(bytearray(READ_SIZE))


class Stream(asyncio.BufferedProtocol):
    """What arrives is awaited with `read`, or handed on at once during a `pour`."""

    def __init__(self, opened: Callable[["Stream"], None] = lambda _stream: None) -> None:
        self._opened = opened
        self._unread = b""
        self._ended = False
        self._stirred = asyncio.Event()
        self._take: Callable[[bytes], None] | None = None
        self._outlets = {self}  # it isn't read while one of these is full
        self._inlets = {self}
        self._stall: asyncio.TimerHandle | None = None  # runs while it is full

    async def read(self) -> bytes:
        """Empty at the end."""
        await self._until(lambda: self._unread or self._ended)
        data, self._unread = self._unread, b""
        self._regulate()
        return data

    async def pour(self, take: Callable[[bytes], None], into: "Stream | None" = None) -> None:
        """Until the end, and no faster than `into` is drained."""
        self._outlets = {self, into} if into else set()
        if into:
            into._inlets.add(self)
        self._take = take
        self._regulate()
        try:
            if self._unread:
                take(await self.read())
            await self._until(lambda: self._ended)
        finally:
            self._take = None
            self._outlets = {self}
            self._regulate()

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    async def drain(self) -> None:
        await self._until(lambda: not self._stall)

    def close(self) -> None:
        self._transport.close()

    async def linger(self) -> None:
        """Closes once the peer has, as closing on unread data would discard our last words."""
        with suppress(OSError):
            async with asyncio.timeout(LINGER_SECONDS):
                if self._transport.can_write_eof():
                    self._transport.write_eof()
                while await self.read():
                    pass
        self._transport.abort()

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._stirred.clear()
            await self._stirred.wait()

    def _regulate(self) -> None:
        held = len(self._unread) >= READ_SIZE or any(outlet._stall for outlet in self._outlets)
        if not (self._ended or self._transport.is_closing()):
            self._transport.pause_reading() if held else self._transport.resume_reading()

    # What follows is called by asyncio.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._opened(self)

    def get_buffer(self, _size_hint: int) -> memoryview:
        return _buffer

    def buffer_updated(self, size: int) -> None:
        if self._take:
            self._take(bytes(_buffer[:size]))
        else:
            self._unread += _buffer[:size]
            self._stirred.set()
            self._regulate()

    def pause_writing(self) -> None:
        self._stall = asyncio.get_running_loop().call_later(STALL_SECONDS, self._transport.abort)
        for inlet in self._inlets:
            inlet._regulate()

    def resume_writing(self) -> None:
        if self._stall:
            self._stall.cancel()
        self._stall = None
        self._stirred.set()
        for inlet in self._inlets:
            inlet._regulate()

    def eof_received(self) -> bool:
        """True keeps it open for what we still have to say."""
        self._ended = True
        self._stirred.set()
        return self._transport.can_write_eof()

    def connection_lost(self, _cause: Exception | None) -> None:
        self._ended = True
        self.resume_writing()


async def until_first(*steps: Coroutine[Any, Any, object]) -> None:
    """Runs them together until one ends or fails, and cancels the others."""
    tasks = [asyncio.create_task(step) for step in steps]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    done.pop().result()
