"""The assistant's process: started by a summons, and let go once it has been idle."""

from pathlib import Path
from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Message
from pomelo_assistant.companion.server import Client
from pomelo_assistant.own_command import OWN_COMMAND
from pomelo_assistant.pet import state
from pomelo_assistant.pet.children.processes import Child
from pomelo_assistant.pet.clients.sessions import no_such_message

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

MOST_WAITING = 100


class AssistantLink:
    """Only our own child is ever sent a summons, and no client can make one."""

    def __init__(self, pet: "Pet", socket: Path) -> None:
        self.client: Client | None = None
        self._pet = pet
        self._command = [*OWN_COMMAND, "--assistant", str(socket)]
        self._child: Child | None = None
        self._waiting: list[Message] = []
        self._summonses = 0
        pet.sessions.handlers["leave"] = self._wants_to_leave

    def summon(self, request: str, **details: object) -> None:
        message = Message(
            "summon", {"request": request, "state": state.whole(self._pet), **details}
        )
        if not self._child:
            self._child = self._pet.children.start(self._command, {}, self._ended)
            self._summonses = 0
        if self.client:
            self.client.send(message)
        elif len(self._waiting) < MOST_WAITING:
            self._waiting.append(message)
        else:
            return
        self._summonses += 1

    def tell_state(self) -> None:
        if self.client:
            self.client.send(Message("state", state.whole(self._pet)))

    def joined(self, client: Client) -> None:
        if self._child and client.process == self._child.id and not self.client:
            self.client = client
            for message in self._waiting:
                client.send(message)
            self._waiting.clear()

    def _wants_to_leave(self, client: Client, message: Message) -> None:
        """It may, unless a summons is still on its way to it."""
        if client is not self.client:
            raise no_such_message(message)
        if message.payload.get("summonses") == self._summonses:
            self.client = self._child = None
            client.close()

    def _ended(self, child: Child) -> None:
        if child is self._child:
            self.client = self._child = None
            self._waiting.clear()
            self._pet.mouth.lose_voice()
            self._pet.hotkey.thaw()
            self._pet.attend("off")
