"""One client's own connection to the pet, which therefore checks it and knows when it has gone."""

import asyncio

from pomelo_assistant.bridge.stream import Stream
from pomelo_assistant.companion.messages import LONGEST, Message, Payload
from pomelo_assistant.companion.signpost import find_socket
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.peers import own_socket


class PetLine(Stream):
    _rest = b""

    @classmethod
    async def open(cls, hello: Payload) -> "PetLine":
        """The hello goes before anything else can, and makes the connection a mere agent's."""
        connection = own_socket()
        connection.setblocking(False)
        try:
            connection.connect(str(find_socket()))
        except OSError as cause:
            connection.close()
            raise not_running() from cause
        line = (await asyncio.get_running_loop().create_unix_connection(cls, sock=connection))[1]
        line.write(Message("hello", hello).encode())
        return line

    def lines(self, data: bytes) -> list[bytes]:
        """The messages that `data` completes."""
        *whole, self._rest = (self._rest + data).split(b"\n")
        return whole


def not_running() -> Failure:
    return Failure(_("Pomi isn't running. Start it with: pomelo-assistant"))


def too_long() -> Failure:
    return Failure(_("A message can't be longer than {size} bytes.").format(size=LONGEST))
