"""Writes an agent's script in place of the user's, and keeps the user's."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from pomelo_assistant import places
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.scripts.checking import VERSION
from pomelo_assistant.scripts.reading import is_toml
from pomelo_assistant.storage import replace_file


def tidied(value: Any) -> Any:
    """With its keys in lower case, so that a patch meets them however they were typed."""
    if isinstance(value, dict):
        return {key.casefold(): tidied(each) for key, each in value.items()}
    return [tidied(each) for each in value] if isinstance(value, list) else value


def patched(target: object, patch: object) -> Any:
    """RFC 7396."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = patched(merged.get(key), value)
    return merged


def spelled(file: Path, script: Payload) -> bytes:
    """For a script that has been checked."""
    script = {"version": VERSION, **script}
    text = _as_toml(script) if is_toml(file) else json.dumps(script, ensure_ascii=False, indent=2)
    return f"{text}\n".encode(errors="replace")


def replace(file: Path, content: bytes) -> Path | None:
    """Returns where the user's file is kept, if it was theirs that was replaced."""
    agents_last = places.state() / "behavior.by-agent"
    kept, present = None, _content(file)
    if present is not None and present != _content(agents_last):
        for number in count(1):
            kept = file.with_name(f"{file.name}.{number}.bak")
            if _content(kept) in (None, present):
                replace_file(kept, present)
                break
    replace_file(file, content)
    with suppress(OSError):  # which costs no more than a needless copy next time
        replace_file(agents_last, content)
    return kept


def _content(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None


def _as_toml(script: Payload) -> str:
    """A script has only two levels, and JSON spells its values as TOML does."""

    def lines(table: Payload) -> str:
        spell = json.JSONEncoder(ensure_ascii=False).encode
        text = "\n".join(f"{key} = {spell(value)}" for key, value in table.items())
        return text.replace("\x7f", r"\u007f")

    tables = {key: value for key, value in script.items() if isinstance(value, dict)}
    plain = {key: value for key, value in script.items() if key not in (*tables, "rules")}
    parts = [
        lines(plain),
        *(f"[{name}]\n{lines(table)}" for name, table in tables.items()),
        *(f"[[rules]]\n{lines(rule)}" for rule in script.get("rules", ())),
    ]
    return "\n\n".join(parts)
