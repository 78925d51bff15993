"""The rules for `companion.url`. No message repeats it, as its path may hold a secret."""

from ipaddress import ip_address

from websockets.exceptions import InvalidURI
from websockets.uri import WebSocketURI, parse_uri

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _


def checked(url: str) -> WebSocketURI:
    try:
        address = parse_uri(url)
        address.host.encode("idna")  # as the resolver will
        if " " in url or not url.isprintable():
            raise ValueError(url)
    except (InvalidURI, ValueError):
        raise Failure(_("An agent's address looks like wss://example.org/path.")) from None
    if address.user_info:
        raise Failure(_("Put the password in companion.token, not in the address."))
    if not (address.secure or is_loopback(address.host)):
        raise Failure(_("An agent on another machine needs an address that starts with wss://."))
    return address


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
