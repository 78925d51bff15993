"""An MCP client's tie to the pet: made at the first call, and again after the pet restarts."""

import asyncio
import json
from contextlib import suppress
from itertools import count

from pomelo_assistant.bridge.mcp.events import Events
from pomelo_assistant.bridge.pet_line import PetLine, not_running
from pomelo_assistant.companion.messages import Message, Payload, decode
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

RESULT_SECONDS = 600  # `say` is answered only once it, and what came before it, has been said
MOST_WAITS = 16


class Link:
    def __init__(self) -> None:
        self.name = "MCP"
        self._line: PetLine | None = None
        self._opening = asyncio.Lock()
        self._choosing = asyncio.Lock()
        self._numbers = count(1)
        self._results: dict[int, asyncio.Future[Payload]] = {}
        self._events = Events()
        self._chosen = {"interaction"}  # which costs the pet nothing, unlike its readings
        self._waits = 0

    async def request(self, kind: str, payload: Payload) -> Payload:
        """The pet's result. Raises Failure for a refusal."""
        number = next(self._numbers)
        encoded = Message(kind, payload, number).encode()
        decode(encoded)  # the pet might refuse it without being able to say which one it was
        line = self._line or await self._open()
        loop = asyncio.get_running_loop()
        self._results[number] = loop.create_future()
        line.write(encoded)
        patience = loop.call_later(RESULT_SECONDS, self._give_up, number)
        try:
            result = await self._results[number]
        finally:
            patience.cancel()
            del self._results[number]
        if not result["ok"]:
            raise Failure(result["error"])
        return result

    async def wait(self, names: set[str], seconds: float) -> Payload:
        """Takes nothing until it returns, so a cancelled wait loses nothing."""
        if self._waits == MOST_WAITS:
            raise Failure(_("There are {count} waits already.").format(count=MOST_WAITS))
        self._waits += 1
        try:
            line = self._line or await self._open()
            await asyncio.shield(self._choose(names))
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not self._events.has(names):
                        if self._line is not line:
                            raise not_running()
                        await self._events.changed()
            return {"ok": True, **self._events.take(names)}
        finally:
            self._waits -= 1

    def close(self) -> None:
        if self._line:
            self._line.close()

    async def _open(self) -> PetLine:
        async with self._opening:
            if not self._line:
                self._line = await PetLine.open({"name": self.name, "events": [*self._chosen]})
                self._events.snapshots_due = 1
                self._listener = asyncio.create_task(self._listen(self._line))
            return self._line

    async def _choose(self, names: set[str]) -> None:
        async with self._choosing:
            if not names <= self._chosen:
                self._events.snapshots_due += 1
                try:
                    await self.request("hello", {"events": [*self._chosen | names]})
                except Failure:
                    self._events.snapshots_due -= 1
                    raise
                self._chosen |= names

    async def _listen(self, line: PetLine) -> None:
        def hear(data: bytes) -> None:
            for message in map(json.loads, line.lines(data)):
                if message["type"] == "result":
                    self._settle(message.get("id"), message["payload"])
                else:
                    self._events.add(message)

        try:
            await line.pour(hear)
        finally:
            line.close()
            self._line = None
            self._events.stir()
            for number in self._results:
                self._settle(number, {"ok": False, "error": str(not_running())})

    def _give_up(self, number: int) -> None:
        self._settle(number, {"ok": False, "error": _("Pomi didn't answer in time.")})

    def _settle(self, number: int, result: Payload) -> None:
        if number in self._results and not self._results[number].done():
            self._results[number].set_result(result)
