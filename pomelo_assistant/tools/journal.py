"""The last change that Pomi made, kept on disk so that a later command can undo it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.storage import replace_file

VERSION = 1


def remember(tool: str, facts: Mapping[str, Any]) -> None:
    forget()  # so that a full disk can't leave an older change looking like the last
    replace_file(_file(), json.dumps({"version": VERSION, "tool": tool, "facts": facts}).encode())


def last() -> tuple[str, dict[str, Any]] | None:
    try:
        entry = json.loads(_file().read_bytes())
    except FileNotFoundError:
        return None
    except ValueError:
        entry = None
    match entry:
        case {"version": version, "tool": str(tool), "facts": dict(facts)} if version == VERSION:
            return tool, facts
    raise Failure(_("I can't read my note of the last change, {path}.").format(path=_file()))


def forget() -> None:
    _file().unlink(missing_ok=True)


def _file() -> Path:
    return places.state() / "undo.json"
