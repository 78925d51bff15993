"""The last change that Pomi made, kept on disk so that a later command can undo it.

A change is first noted as an intent. If the process dies, the next one finds that note and sees
whether the change was made, so that “undo” never reaches past it to an older one. An empty note
stands for a change that may have been made, and that nothing more is known about.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.storage import locked, replace_file

VERSION = 1


def intend(tool: str, facts: Mapping[str, Any], witness: Path) -> None:
    """Call it just before the step that makes the change, and that changes `witness` with it."""
    try:
        _note_intent(tool, facts, witness=str(witness), before=_looks_of(witness))
    except OSError:
        intend_something()


def intend_something() -> None:
    with suppress(OSError):  # a full disk mustn't keep anything from being done
        places.state().mkdir(parents=True, exist_ok=True)
        _intent().touch(0o600)


def drop_intent() -> None:
    with suppress(OSError):
        _intent().unlink()


def remember(tool: str, facts: Mapping[str, Any]) -> None:
    try:
        with locked(places.state()):
            _note_intent(tool, facts)
            _intent().replace(_file())
    except OSError:  # the change was made all the same, and an older one mustn't pass for it
        with suppress(OSError):
            forget()


def settle() -> None:
    """An intent that was left behind becomes the last change, unless nothing came of it."""
    with suppress(OSError):
        if _intent().exists():
            with locked(places.state()):
                match _parsed(_intent().read_bytes()):
                    case {"witness": str(path), "before": was} if _looks_of(Path(path)) == was:
                        _intent().unlink()
                    case _:
                        _intent().replace(_file())


def last() -> tuple[str, dict[str, Any]] | None:
    settle()
    try:
        note = _file().read_bytes()
    except FileNotFoundError:
        return None
    if not note:
        raise Failure(_("I didn't get to note my last change, so I can't undo it."))
    match _parsed(note):
        case {"version": version, "tool": str(tool), "facts": dict(facts)} if version == VERSION:
            return tool, facts
    raise Failure(_("I can't read my note of the last change, {path}.").format(path=_file()))


def forget() -> None:
    _file().unlink(missing_ok=True)


def _note_intent(tool: str, facts: Mapping[str, Any], **more: object) -> None:
    note = {"version": VERSION, "tool": tool, "facts": facts, **more}
    replace_file(_intent(), json.dumps(note).encode())


def _parsed(note: bytes) -> object:
    with suppress(ValueError):
        return json.loads(note)
    return None


def _looks_of(path: Path) -> list[int] | None:
    try:
        status = path.lstat()
    except OSError:
        return [] if path.parent.is_dir() else None  # a drive that is away shows nothing
    return [status.st_size, status.st_mtime_ns]


def _file() -> Path:
    return places.state() / "undo.json"


def _intent() -> Path:
    return places.state() / "intent.json"
