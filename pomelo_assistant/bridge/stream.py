"""A connection's two directions, with the limits that keep one peer from holding up the rest."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

READ_SIZE = 16 * 1024
STALL_SECONDS = 60  # for a peer to make room for what it is sent
LINGER_SECONDS = 2


class Stream:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    async def read(self) -> bytes:
        """Empty at the end."""
        data = await self._reader.read(READ_SIZE)
        if len(data) == READ_SIZE:  # more is waiting, and the next read wouldn't let others run
            await asyncio.sleep(0)
        return data

    def write(self, data: bytes) -> None:
        if not self._writer.is_closing():
            self._writer.write(data)

    async def drain(self) -> None:
        """Raises OSError if the peer has gone or stalled."""
        if self._writer.transport.get_write_buffer_size():
            async with asyncio.timeout(STALL_SECONDS):
                await self._writer.drain()

    def close(self) -> None:
        self._writer.close()

    async def linger(self) -> None:
        """Closes once the peer has, as closing on unread data would discard our last words."""
        try:
            with suppress(OSError):
                async with asyncio.timeout(LINGER_SECONDS):
                    if self._writer.can_write_eof():
                        self._writer.write_eof()
                    while await self.read():
                        pass
        finally:
            self._writer.transport.abort()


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
