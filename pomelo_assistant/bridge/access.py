"""Who may use the port: a program on this machine that has the token, and no web page."""

import hmac
import re
import secrets
from contextlib import suppress

from pomelo_assistant import places
from pomelo_assistant.bridge.http import Refusal
from pomelo_assistant.i18n import _
from pomelo_assistant.storage import replace_file

# Any port, for a tunnel's sake. Another name is a page that has pointed its DNS at us.
LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)


def own_token() -> str:
    """Kept from one login to the next, as an MCP client has it in its configuration."""
    file = places.state() / "companion-token"
    with suppress(OSError):
        kept = file.read_bytes().strip()
        if re.fullmatch(rb"[\w-]{32,}", kept) and not file.stat().st_mode & 0o077:
            return kept.decode()
    token = secrets.token_urlsafe()
    with suppress(OSError):  # on a full disk, it lasts for this run
        file.unlink(missing_ok=True)
        replace_file(file, f"{token}\n".encode())
    return token


def admit(headers: dict[str, str], token: str) -> None:
    if "origin" in headers:
        raise Refusal(403, _("A web page may not connect: the request has an Origin."))
    if not LOOPBACK.fullmatch(headers.get("host", "")):
        raise Refusal(403, _("The request's Host must be 127.0.0.1 or localhost."))
    scheme, _space, given = headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(
        given.strip().encode(), token.encode()
    ):
        message = _("Send “Authorization: Bearer TOKEN”, with the token in {path}.")
        cause = message.format(path=f"$XDG_RUNTIME_DIR/{places.companion_address().name}")
        raise Refusal(401, cause, {"WWW-Authenticate": "Bearer"})
