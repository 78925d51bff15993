"""Who is on the socket, and which part of the pet takes each type of message."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Message, Payload
from pomelo_assistant.companion.server import Client, Handler
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


def no_such_message(message: Message) -> Failure:
    """Also for one that only a certain child of the pet's may send."""
    return Failure(_("There is no message of type “{type}”.").format(type=message.type[:80]))


class Sessions:
    def __init__(self, pet: "Pet") -> None:
        self.handlers: dict[str, Handler] = {"hello": self._hello}
        self.on_leave: list[Callable[[Client], None]] = []
        self.agents: list[Client] = []  # oldest first
        self._pet = pet

    def joined(self, client: Client) -> None:
        if client.own:
            self._pet.assistant.joined(client)
        else:
            self._welcome(client, {})

    def hear(self, client: Client, message: Message) -> Payload | None:
        if message.type not in self.handlers:
            raise no_such_message(message)
        return self.handlers[message.type](client, message)

    def left(self, client: Client) -> None:
        if client.agent:
            self.agents.remove(client)
            client.agent.stop()
        for tell in self.on_leave:
            tell(client)

    def after(self, seconds: float, then: Callable[[], None]) -> None:
        Track(self._pet.loop.clock).after(seconds, then)

    def _hello(self, client: Client, message: Message) -> None:
        if client.agent:
            client.agent.hello(message.payload)
        else:
            self._welcome(client, message.payload)

    def _welcome(self, client: Client, wishes: Payload) -> None:
        from pomelo_assistant.pet.clients.agent import Agent

        client.agent = Agent(self._pet, client)
        self.agents.append(client)
        self._pet.overlays.expect_remarks()
        client.agent.hello(wishes)
