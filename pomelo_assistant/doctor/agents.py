"""Whether agents can reach the pet. It never shows a token, and connects to no agent."""

import json
from collections.abc import Iterator

from pomelo_assistant import places, settings
from pomelo_assistant.bridge import trouble
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _


def checks() -> dict[str, Check]:
    return {_("Agents on this computer"): _port, _("An agent elsewhere"): _outgoing}


def _port() -> Iterator[Finding]:
    if not (settings.WEBSOCKET.get() or settings.MCP_HTTP.get()):
        yield Finding(_("No port is open. The socket and --mcp need none."))
        return
    _check_running("port")
    try:
        address = json.loads(places.companion_address().read_bytes())
    except FileNotFoundError:
        raise Failure(_("The port isn't open yet.")) from None
    yield from (Finding(address[key]) for key in ("url", "mcp_url") if address[key])
    yield Finding(_("The token is in {path}").format(path=places.companion_address()), "note")


def _outgoing() -> str:
    if not (url := settings.AGENT_URL.get()):
        return _("None is set.")
    from pomelo_assistant.bridge.address import checked

    host = checked(url).host
    _check_running("outgoing")
    return _("{host}, and no attempt to connect is failing.").format(host=host)


def _check_running(side: trouble.Side) -> None:
    Connection(places.companion_socket()).socket.close()
    if cause := trouble.read(side):
        raise Failure(cause)
