"""The process of a window beside the pet. It is started when needed, and ends with its socket."""

import signal
import socket
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Message, Payload
from pomelo_assistant.companion.server import Client
from pomelo_assistant.own_command import INPUT, OWN_COMMAND
from pomelo_assistant.pet import state
from pomelo_assistant.pet.clients.sessions import no_such_message
from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

PATIENCE = 60  # seconds without a word of what it was to show, after which it counts as frozen


class OverlayLink(ABC):
    """These are apart from the assistant, so an agent's words never reach the one with tools."""

    def __init__(self, pet: "Pet", name: str) -> None:
        self.showing = False
        self._pet = pet
        self._name = name
        self._client: Client | None = None
        self._followed: Payload = {}
        self._lingering = Track(pet.loop.clock)
        self._frozen = Track(pet.loop.clock)
        pet.overlays.links.append(self)
        pet.sessions.handlers[name] = self._hear
        pet.sessions.on_leave.append(self._left)

    @abstractmethod
    def heard(self, news: Payload) -> None: ...

    @abstractmethod
    def ended(self) -> None: ...

    @abstractmethod
    def _linger_seconds(self) -> float:
        """For which its process stays with nothing to show."""

    def follow(self) -> None:
        if self.showing and self._client and not self._client.behind:
            self._tell_state()

    def _show(self, what: Payload) -> None:
        client = self._client or self._start()
        self.showing = True
        self._lingering.stop()
        self._tell_state()
        client.send(Message("show", what))
        self._frozen.after(PATIENCE, lambda: self._child.signal(signal.SIGKILL))

    def _hide(self) -> None:
        if self.showing and self._client:
            self._client.send(Message("hide", {}))
            self._linger()
        self.showing = False

    def _linger(self) -> None:
        if self._client:
            self._lingering.after(self._linger_seconds(), self._client.close)

    def _tell_state(self) -> None:
        pet = self._pet
        now = state.outward(pet)
        now["conversing"] = pet.behaviour.attention != "off"
        now["remarking"] = any(link.showing for link in pet.overlays.links if link is not self)
        if self._client and now != self._followed:
            self._followed = now
            self._client.send(Message("state", now))

    def _start(self) -> Client:
        ours, theirs = socket.socketpair()
        with theirs:
            command = [*OWN_COMMAND, f"--{self._name}"]
            self._child = self._pet.children.start(command, {INPUT: theirs.fileno()})
        self._client, self._followed = self._pet.server.admit(ours, own=True), {}
        return self._client

    def _hear(self, client: Client, message: Message) -> None:
        if client is not self._client:
            raise no_such_message(message)
        self._frozen.stop()
        self.heard(message.payload)

    def _left(self, client: Client) -> None:
        if client is self._client:
            self._client, self.showing = None, False
            self._frozen.stop()
            self._lingering.stop()
            self.ended()
