"""Who is asking something of the pet, and who wins."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pomelo_assistant.companion.server import Client
from pomelo_assistant.pet.clock import Clock, Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.clients.agent import Agent

NOBODY, SCRIPT, AGENT, ASSISTANT = range(4)  # the user's own hand outranks them all
GRACE_SECONDS = 5.0  # for a client that sends one action and leaves


class Caller(NamedTuple):
    rank: int
    client: Client | None = None  # the script has none

    @property
    def agent(self) -> "Agent | None":
        return self.client.agent if self.client else None

    @property
    def withheld(self) -> bool:
        """Whether the private readings are kept from it."""
        return bool(self.agent and self.agent.withheld)


class Turn:
    """Who has the body, the face or the eyes. An equal or a higher rank may take it over."""

    def __init__(self, clock: Clock, freed: Callable[[], None]) -> None:
        self.rank = NOBODY
        self._client: Client | None = None
        self._grace = Track(clock)
        self._freed = freed

    def take(self, caller: Caller) -> None:
        self.rank, self._client = caller.rank, caller.client
        if self._grace.playing:
            self._grace.stop()

    def end(self) -> None:
        if self.rank != NOBODY:
            self.take(Caller(NOBODY))
            self._freed()

    def outlive(self, client: Client) -> None:
        """What a client began goes on without it, but soon gives way to the script."""
        if client is self._client:
            self._grace.after(GRACE_SECONDS, self.end)
