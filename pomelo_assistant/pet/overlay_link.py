"""The process of a window beside the pet. It is started when needed, and ends with its socket."""

import os
import socket
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Message, Payload
from pomelo_assistant.companion.server import Client
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.own_command import OWN_COMMAND
from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

FOLLOWED = (
    "position",
    "size",
    "height",
    "area",
    "visible",
    "fullscreen",
    "dark",
    "accent",
    "scale",
)


class OverlayLink(ABC):
    """These are apart from the assistant, so an agent's words never reach the one with tools."""

    def __init__(self, pet: "Pet", name: str, linger_seconds: float) -> None:
        self.showing = False
        self._pet = pet
        self._name = name
        self._client: Client | None = None
        self._process = 0
        self._followed: Payload = {}
        self._linger_seconds = linger_seconds
        self._lingering = Track(pet.loop.clock)
        pet.overlays.links.append(self)
        pet.sessions.handlers[name] = self._hear
        pet.sessions.on_leave.append(self._left)

    @abstractmethod
    def heard(self, news: Payload) -> None: ...

    @abstractmethod
    def ended(self) -> None: ...

    def follow(self) -> None:
        if self.showing and self._client and not self._client.behind:
            self._tell_state()

    def _show(self, what: Payload) -> None:
        client = self._client or self._start()
        self.showing = True
        self._lingering.stop()
        self._tell_state()
        client.send(Message("show", what))

    def _hide(self) -> None:
        if self.showing and self._client:
            self._client.send(Message("hide", {}))
            self._lingering.after(self._linger_seconds, self._client.close)
        self.showing = False

    def _tell_state(self) -> None:
        whole = self._pet.state()
        state = {key: whole[key] for key in FOLLOWED}
        state["conversing"] = whole["attention"] != "off"
        state["remarking"] = any(
            link.showing for link in self._pet.overlays.links if link is not self
        )
        if self._client and state != self._followed:
            self._followed = state
            self._client.send(Message("state", state))

    def _start(self) -> Client:
        ours, theirs = socket.socketpair()
        with theirs:
            command = [*OWN_COMMAND, f"--{self._name}"]
            as_input = (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0)
            self._process = os.posix_spawn(command[0], command, os.environ, file_actions=[as_input])
        self._client, self._followed = self._pet.server.admit(ours, own=True), {}
        return self._client

    def _hear(self, client: Client, message: Message) -> None:
        if client is not self._client:
            raise Failure(_("There is no message of type “{type}”.").format(type=message.type))
        self.heard(message.payload)

    def _left(self, client: Client) -> None:
        if client is self._client:
            self._client, self.showing = None, False
            self.ended()
