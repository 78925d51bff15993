"""The desktop's shared `key = value` file, most of whose keys belong to other programs."""

from functools import lru_cache
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.storage import locked, replace_file


def read() -> dict[str, str]:
    path = places.settings_file()
    try:
        status = path.stat()
        return _parse(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError:
        return {}


def write(key: str, value: str) -> None:
    if "\n" in value or "\r" in value:
        raise ValueError("a value is one line")
    path = places.settings_file()
    with locked(path.parent):
        lines = _lines(path) if path.exists() else []
        own = [number for number, line in enumerate(lines) if _split(line)[0] == key]
        if own:
            lines[own[-1]] = f"{key} = {value}"
        else:
            lines.append(f"{key} = {value}")
        replace_file(path, "\n".join([*lines, ""]).encode(errors="surrogateescape"))


@lru_cache(maxsize=1)
def _parse(path: Path, _version: tuple[int, ...]) -> dict[str, str]:
    return dict(_split(line) for line in _lines(path))


def _lines(path: Path) -> list[str]:
    text = path.read_text(encoding="utf-8-sig", errors="surrogateescape")
    return text.removesuffix("\n").split("\n") if text else []


def _split(line: str) -> tuple[str, str]:
    """A comment keeps its `#`, and a line with no `=` has no key, so neither matches a setting."""
    key, equals, value = line.partition("=")
    return key.strip().lower() if equals else "", value.strip()
