"""The connection out to the agent at `companion.url`."""

import asyncio
import os
import re
import ssl
from collections.abc import Callable

from pomelo_assistant.bridge.address import checked, is_loopback
from pomelo_assistant.bridge.stream import Stream, until_first
from pomelo_assistant.bridge.websocket import WebSocket
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

OPEN_SECONDS = 15


class Outgoing:
    def __init__(self, url: str, token: str, shares_private: bool) -> None:
        self._address = checked(url)
        if not re.fullmatch("[ -~]*", token):
            raise Failure(_("companion.token can hold only ASCII letters, digits and signs."))
        self._token = token
        host = self._address.host
        distant = not is_loopback(host)
        withheld = distant and not shares_private
        self._hello = {"name": host, "distant": distant, "withhold_private": withheld}
        self._tls = ssl.create_default_context() if self._address.secure else None

    async def visit(self, connected: Callable[[], None]) -> None:
        """Connects, and relays until the connection ends."""
        host, port, stream = self._address.host, self._address.port, None
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                loop = asyncio.get_running_loop()
                stream = (await loop.create_connection(Stream, host, port, ssl=self._tls))[1]
                websocket = await WebSocket.connect(stream, self._address, self._token)
            connected()
            await until_first(websocket.relay(self._hello), websocket.watch_pulse())
            await stream.linger()
        except (OSError, Failure) as error:
            message = _("I can't reach the agent at {host}: {cause}")
            raise Failure(message.format(host=host, cause=_cause(error))) from error
        finally:
            if stream:
                stream.close()


def _cause(error: Exception) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return _("Its certificate isn't trusted ({why}).").format(why=error.verify_message)
        case TimeoutError():
            return _("It didn't answer in time.")
        case ConnectionError() if error.errno:
            return os.strerror(error.errno)  # asyncio's own text leaves this out
    return str(error) or type(error).__name__
