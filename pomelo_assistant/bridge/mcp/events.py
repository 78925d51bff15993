"""Keeps what happens between two waits, as MCP has no way to tell a model unasked."""

import asyncio
from collections import deque
from typing import NamedTuple

from pomelo_assistant.companion.messages import Payload

MOST_KEPT = 256
RESTLESS = {"sensor", "mouse_position", "idle_seconds"}  # only the latest of these is of use


class Event(NamedTuple):
    names: set[str]  # a wait for any of them takes it
    message: Payload


class Events:
    def __init__(self) -> None:
        self._kept: deque[Event] = deque()
        self._missed = 0
        self._readings: Payload = {}
        self._stirred = asyncio.Event()
        self.snapshots_due = 0  # the pet follows each hello with the readings, which is no news

    def add(self, message: Payload) -> None:
        payload = message["payload"]
        match message["type"]:
            case "sensor":
                self._add_readings(message)
            case "interaction":
                self._keep({"interaction", payload["action"]}, message)
            case "question":
                self._keep({"question"}, message)
            case "question_closed":
                self._close_question(payload["question_id"], message)

    async def changed(self) -> None:
        self._stirred.clear()
        await self._stirred.wait()

    def stir(self) -> None:
        self._stirred.set()

    def has(self, names: set[str]) -> bool:
        return any(event.names & names for event in self._kept)

    def take(self, names: set[str]) -> Payload:
        taken = [event.message for event in self._kept if event.names & names]
        self._kept = deque(event for event in self._kept if not event.names & names)
        missed, self._missed = self._missed, 0
        return {"events": taken, **({"missed": missed} if missed else {})}

    def _add_readings(self, message: Payload) -> None:
        before, now = self._readings, message["payload"]
        self._readings = now
        if self.snapshots_due:
            self.snapshots_due -= 1
            return
        names = {"sensor", *(name for name in now if now[name] != before.get(name))}
        if self._kept and self._kept[-1].names <= RESTLESS:
            names |= self._kept.pop().names
        self._keep(names, message)

    def _close_question(self, number: int, message: Payload) -> None:
        """A question that was never seen just goes."""
        unseen = [e for e in self._kept if e.message["payload"].get("question_id") == number]
        if unseen:
            self._kept.remove(unseen[0])
        else:
            self._keep({"question"}, message)

    def _keep(self, names: set[str], message: Payload) -> None:
        self._kept.append(Event(names, message))
        if len(self._kept) > MOST_KEPT:
            self._kept.popleft()
            self._missed += 1
        self.stir()
