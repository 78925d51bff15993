"""The assistant's process: started by a summons, and let go once it has been idle."""

import os
import signal
from collections.abc import Callable
from pathlib import Path

from pomelo_assistant.companion.messages import Message
from pomelo_assistant.companion.server import Client
from pomelo_assistant.own_command import OWN_COMMAND

MOST_WAITING = 100


class AssistantLink:
    """Only our own child is ever sent a summons, and no client can make one."""

    def __init__(self, socket: Path, gone: Callable[[], None]) -> None:
        self.client: Client | None = None
        self.socket = socket
        self._gone = gone
        self._process = 0
        self._waiting: list[Message] = []
        self._summonses = 0

    def summon(self, message: Message) -> None:
        if not self._process:
            command = [*OWN_COMMAND, "--assistant", str(self.socket)]
            no_input = (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)
            self._process = os.posix_spawn(command[0], command, os.environ, file_actions=[no_input])
            self._summonses = 0
        if self.client:
            self.client.send(message)
        elif len(self._waiting) < MOST_WAITING:
            self._waiting.append(message)
        else:
            return
        self._summonses += 1

    def tell(self, message: Message) -> None:
        if self.client:
            self.client.send(message)

    def joined(self, client: Client) -> None:
        if client.process == self._process and not self.client:
            self.client = client
            for message in self._waiting:
                client.send(message)
            self._waiting.clear()

    def wants_to_leave(self, summonses_heard: object) -> None:
        """It may, unless a summons is still on its way to it."""
        if self.client and summonses_heard == self._summonses:
            client, self.client, self._process = self.client, None, 0
            client.close()

    def ended(self, process: int) -> None:
        if process == self._process:
            self.client, self._process = None, 0
            self._waiting.clear()
            self._gone()

    def stop(self) -> None:
        if self._process:
            os.kill(self._process, signal.SIGTERM)
            os.waitpid(self._process, 0)
