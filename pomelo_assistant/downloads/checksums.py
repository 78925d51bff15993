"""Telling whether an installed part is still what was pinned."""

import hashlib
import json
from pathlib import Path

from pomelo_assistant.downloads import store
from pomelo_assistant.downloads.pins import Part
from pomelo_assistant.storage import replace_file

# An archive isn't kept, so what came out of it is recorded beside it.
RECORD = ".checksums.json"


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def record(folder: Path) -> None:
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = {str(path.relative_to(folder)): sha256(path) for path in paths}
    replace_file(folder / RECORD, json.dumps({"version": 1, "files": files}).encode())


def damaged(part: Part) -> list[str]:
    """The names of the files that are missing or changed."""
    folder = store.folder(part)
    expected = {file.name: file.sha256 for file in part.files}
    if part.archive:
        try:
            expected = dict(json.loads((folder / RECORD).read_bytes())["files"])
        except (OSError, ValueError, LookupError, TypeError):
            return [RECORD]
    return [name for name, pinned in expected.items() if not matches(folder / name, pinned)]


def matches(path: Path, pinned: str) -> bool:
    try:
        return sha256(path) == pinned
    except OSError:
        return False
