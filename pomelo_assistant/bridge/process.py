"""The bridge's process. The pet starts it, and starts it anew when one of its settings changes."""

import asyncio
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial

from pomelo_assistant import places, settings
from pomelo_assistant.bridge import trouble
from pomelo_assistant.bridge.outgoing import Outgoing
from pomelo_assistant.bridge.port import Port
from pomelo_assistant.bridge.stream import until_first
from pomelo_assistant.companion.back_off import BackOff
from pomelo_assistant.failure import Failure

FAREWELL_SECONDS = 1


def run() -> None:
    _tidy()
    asyncio.run(until_first(_dismissed(), _listen(), _connect_out()))


def _tidy() -> None:
    places.companion_address().unlink(missing_ok=True)
    trouble.clear("port")
    trouble.clear("outgoing")


async def _dismissed() -> None:
    """The pet holds the other end of standard input, so even its sudden death ends that."""
    loop, dismissed = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(sys.stdin, dismissed.set)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        loop.add_signal_handler(number, dismissed.set)
    await dismissed.wait()
    loop.remove_reader(sys.stdin)
    signal.alarm(FAREWELL_SECONDS)  # a DNS look-up can't be cancelled
    _tidy()


async def _listen() -> None:
    websocket, mcp = settings.WEBSOCKET.get(), settings.MCP_HTTP.get()
    if websocket or mcp:
        port = Port(settings.PORT.get(), websocket, mcp)

        async def serve() -> None:
            await port.open()
            trouble.clear("port")
            await _for_ever()

        await _keep_trying("port", serve)
    await _for_ever()


async def _connect_out() -> None:
    if url := settings.AGENT_URL.get():
        try:
            outgoing = Outgoing(url, settings.AGENT_TOKEN.get(), settings.SEND_TITLES.get())
        except Failure as mistake:
            trouble.report("outgoing", mistake)
        else:
            connected = partial(trouble.clear, "outgoing")
            await _keep_trying("outgoing", partial(outgoing.visit, connected))
    await _for_ever()


async def _keep_trying(side: trouble.Side, attempt: Callable[[], Awaitable[None]]) -> None:
    back_off = BackOff()
    while True:
        started = time.monotonic()
        try:
            await attempt()
        except Failure as failure:
            trouble.report(side, failure)
        await asyncio.sleep(back_off.after(time.monotonic() - started))


async def _for_ever() -> None:
    await asyncio.Event().wait()
