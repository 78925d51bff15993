"""The desktop's shared `key = value` file, most of whose keys belong to other programs."""

import os
import time
from codecs import BOM_UTF8
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.storage import locked, replace_file

SAVE_SECONDS = 0.5  # that an editor may take between emptying or moving the file and writing it

_last_read: dict[Path, dict[str, str]] = {}


def read() -> dict[str, str]:
    path = places.settings_file()
    try:
        status = path.stat()
        values = _parse(path, (status.st_ino, status.st_ctime_ns, status.st_size))
    except OSError:
        values = {}
    if values or not _being_saved(path):
        _last_read[path] = values
    return _last_read[path]


def write(key: str, value: str) -> None:
    """Every other line keeps its bytes."""
    if "\n" in value or "\r" in value:
        raise ValueError("a value is one line")
    path = places.settings_file()
    entry = f"{key} = {value}".rstrip().encode(errors="surrogateescape")
    with locked(path.parent):
        while not (lines := _lines(path)) and _being_saved(path):
            time.sleep(0.02)
        if lines and not lines[-1].endswith((b"\n", b"\r")):
            lines[-1] += b"\n"
        if own := [number for number, line in enumerate(lines) if _split(line)[0] == key]:
            lines[own[-1]] = entry + b"\n"
        else:
            lines.append(entry + b"\n")
        replace_file(path, b"".join(lines))
    _parse.cache_clear()  # two quick writes can share an inode and a time stamp


def stray_lines() -> dict[int, str]:
    """By their numbers, the lines that are neither a setting nor a comment. Raises OSError."""
    numbered = enumerate(map(_split, _lines(places.settings_file())), 1)
    return {n: text for n, (key, text) in numbered if text and not key and text[0] != "#"}


def excerpt(text: str, longest: int = 60) -> str:
    """Short and printable, for a message."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:longest])
    return shown + "…" * (len(text) > longest)


def _being_saved(path: Path) -> bool:
    """For a file that seems empty or gone: whether it held settings until a moment ago."""
    if _last_read.get(path):
        for changed in (path, Path(os.path.realpath(path)).parent, path.parent.parent):
            with suppress(OSError):
                return abs(time.time() - changed.stat().st_ctime) < SAVE_SECONDS
    return False


@lru_cache(maxsize=1)
def _parse(path: Path, _version: tuple[int, ...]) -> dict[str, str]:
    return {key: value for key, value in map(_split, _lines(path)) if key}


def _lines(path: Path) -> list[bytes]:
    try:
        return path.read_bytes().removeprefix(BOM_UTF8).splitlines(keepends=True)
    except FileNotFoundError:
        return []


def _split(line: bytes) -> tuple[str, str]:
    """The key and the value. A comment, or a line with no `=`, is all value."""
    text = line.decode(errors="surrogateescape").strip()
    key, equals, value = text.partition("=")
    return (key.strip().lower(), value.strip()) if equals and text[0] != "#" else ("", text)
