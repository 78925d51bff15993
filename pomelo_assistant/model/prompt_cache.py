"""The fixed prompt's computed state, kept on disk so that a restart needn't compute it again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.model import choice, client, prompt, server
from pomelo_assistant.model.waiting import Patience


def flags() -> tuple[str, ...]:
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return ()
    return ("--slot-save-path", str(_folder()))


def prime(program: Path, model: Path) -> None:
    """Leaves the fixed prompt in the server. Without a usable file, that only takes longer."""
    patience = Patience()
    build = client.request("/props", None, patience).get("build_info")
    # The server would accept a file made from other weights, so the name has to rule that out.
    identity = (choice.fingerprint(model, program), build, server.FLAGS, prompt.fixed())
    name = hashlib.sha256(ascii(identity).encode()).hexdigest()
    with suppress(Failure):
        client.request("/slots/0?action=restore", {"filename": name}, patience)
        return
    opening = [prompt.fixed(), {"role": "user", "content": "?"}]
    client.request("/v1/chat/completions", {"messages": opening, "max_tokens": 1}, patience)
    with suppress(Failure, OSError):
        _save(name, patience)


def _save(name: str, patience: Patience) -> None:
    for old in _folder().iterdir():
        old.unlink()
    draft = _folder() / "draft"
    try:
        client.request("/slots/0?action=save", {"filename": draft.name}, patience)
        with draft.open("rb") as file:
            os.fsync(file.fileno())  # nor would it notice the holes that a power cut leaves
        draft.replace(_folder() / name)
    finally:
        draft.unlink(missing_ok=True)


def _folder() -> Path:
    return places.cache() / "prompt"
