"""Finding the pet's socket without XDG_RUNTIME_DIR, which an MCP client doesn't pass on."""

import os
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places


def put_up() -> None:
    with suppress(OSError):
        _signpost().parent.mkdir(parents=True, exist_ok=True)
        _signpost().unlink(missing_ok=True)
        _signpost().symlink_to(places.companion_socket())


def find_socket() -> Path:
    """Raises OSError if there is none of this user's."""
    if os.environ.get("XDG_RUNTIME_DIR"):
        return places.companion_socket()
    usual = Path("/run/user", str(os.getuid()), places.companion_socket().name)
    found = _signpost().readlink() if _signpost().is_symlink() else usual
    if found.stat().st_uid != os.getuid():  # its folder was in /tmp, and is now somebody else's
        raise PermissionError(found)
    return found


def _signpost() -> Path:
    return places.cache() / "companion.sock"
