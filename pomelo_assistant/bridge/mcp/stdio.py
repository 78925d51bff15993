"""`--mcp`: a message a line on standard input and output."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from selectors import PollSelector

from pomelo_assistant.bridge.mcp import rpc
from pomelo_assistant.bridge.mcp.session import Answering, Session
from pomelo_assistant.bridge.pet_line import too_long
from pomelo_assistant.companion.messages import LONGEST, Payload

MOST_AT_ONCE = 64


def serve() -> None:
    # epoll refuses a plain file, which standard input may be.
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(PollSelector())) as runner:
        runner.run(_serve())


async def _serve() -> None:
    session = Session()
    async for line in _lines():
        try:
            if len(line) > LONGEST:
                raise rpc.RpcError(rpc.INVALID_REQUEST, str(too_long()))
            if line.strip() and (answering := session.hear(rpc.parse(line))):
                answering.add_done_callback(_answered)
        except rpc.RpcError as error:
            _print(error.reply(None))
        if len(session.answering) >= MOST_AT_ONCE:
            await asyncio.wait(session.answering, return_when=asyncio.FIRST_COMPLETED)
    session.end_waits()
    await asyncio.gather(*session.answering, return_exceptions=True)


async def _lines() -> AsyncIterator[bytes]:
    """Of a line that is too long, only enough is kept to tell."""
    readable, rest = asyncio.Event(), b""
    loop, descriptor = asyncio.get_running_loop(), sys.stdin.fileno()
    while True:
        loop.add_reader(descriptor, readable.set)
        await readable.wait()
        loop.remove_reader(descriptor)
        readable.clear()
        if not (data := os.read(descriptor, 65536)):
            break
        *whole, rest = (rest[: LONGEST + 1] + data).split(b"\n")
        for line in whole:
            yield line
    yield rest


def _answered(answering: Answering) -> None:
    if not answering.cancelled():
        _print(answering.result())


def _print(reply: Payload) -> None:
    with suppress(BrokenPipeError):  # the client has gone, and its end of our input will follow
        sys.stdout.buffer.write(rpc.encode(reply))
        sys.stdout.buffer.flush()
