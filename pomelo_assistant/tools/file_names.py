"""Which files a name means, when the user gives no path."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from pomelo_assistant.desktop import editor
from pomelo_assistant.desktop.user_folders import user_folders
from pomelo_assistant.text.normalize import name_key
from pomelo_assistant.tools.outcome import Context
from pomelo_assistant.tools.path_rules import if_allowed, is_allowed

EXTENSION = re.compile(r"(?<=.)\.(?:tar\.)?\d?[a-z][a-z0-9]{0,6}$")
SEARCH_SECONDS = 3
# These can go a long way without a NUL, but a line added to one would damage it.
NOT_PLAIN_TEXT = re.compile(r"\.(pdf|rtf|e?ps|(doc|xls|ppt)x?|f?od[tspg])$", re.IGNORECASE)


def files_named(
    name: str,
    context: Context,
    within: Path | None = None,
    text_only: bool = False,
    far: bool | None = None,
) -> list[Path]:
    """The allowed files and folders with this name in the nearest place that has any.

    Only with `far`, which by default follows `text_only`, is every subfolder a place too.
    """
    key = name_key(name)
    if not key:
        return []
    for place in _places(key, context, within, text_only if far is None else far):
        found = [
            allowed
            for path in dict.fromkeys(place)
            if key in _keys(path.name)
            and os.access(path, os.F_OK)
            and (allowed := if_allowed(path))
            if not text_only or is_text(path)
        ]
        if found:
            spelled_out = [path for path in found if path.name == name and EXTENSION.search(key)]
            return list(dict.fromkeys(spelled_out or found))
    return []


def current_file(context: Context) -> Path | None:
    """What “this file” means: the editor's current tab, or else the file that Pomi last opened."""
    in_front = [document.path for document in editor.open_documents() if document.in_front]
    recent = [path for path in context.recent_files if path.is_file()]
    # No falling back from a forbidden tab: the user means that file and no other.
    return next((path for path in (in_front + recent)[:1] if is_allowed(path)), None)


def is_text(path: Path) -> bool:
    """Judged by its name and its start."""
    if NOT_PLAIN_TEXT.search(path.name) or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return b"\0" not in file.read(4096)
    except OSError:
        return False


def _places(key: str, context: Context, within: Path | None, far: bool) -> Iterator[Iterable[Path]]:
    if within is None:
        yield _edited(os.environ.get("DISPLAY"), int(time.monotonic()))
        yield context.recent_files
    folders = [within] if within else user_folders()
    yield [folder / name for folder in folders for name in _index(folder).get(key, ())]
    if far:
        from pomelo_assistant.tools.file_search import as_path, search  # ctypes is slow to load

        everywhere = search(within or Path.home(), [key], context.cancelled, SEARCH_SECONDS)
        yield map(as_path, everywhere.paths)


@lru_cache(maxsize=1)
def _edited(_display: str | None, _second: int) -> list[Path]:
    """Routing one sentence tries many names, and the X server is asked once for them all."""
    return [document.path for document in editor.open_documents()]


def _keys(name: str) -> set[str]:
    """A name with and without its extension; but `a.txt` isn't a way to say `a.txt.bak`."""
    key = name_key(name)
    stem = EXTENSION.sub("", key)
    return {key} if EXTENSION.search(stem) else {key, stem}


def _index(folder: Path) -> dict[str, list[str]]:
    try:
        changed = folder.stat().st_mtime_ns
        # A second change within one tick of the file system's clock would leave the same time.
        just_changed = abs(time.time_ns() - changed) < 50_000_000
        return (_list.__wrapped__ if just_changed else _list)(folder, changed)
    except OSError:
        return {}


@lru_cache(maxsize=32)
def _list(folder: Path, _changed: int) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for name in sorted(os.listdir(folder)):  # noqa: PTH208
        for key in _keys(name):
            index.setdefault(key, []).append(name)
    return index
