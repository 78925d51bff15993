"""What keeps the bridge from listening or connecting, kept where `--doctor` can read it."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pomelo_assistant import places
from pomelo_assistant.failure import warn
from pomelo_assistant.storage import replace_file

Side = Literal["port", "outgoing"]


def read(side: Side) -> str:
    try:
        return _file(side).read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""


def report(side: Side, cause: object) -> None:
    """Once, however often it is tried again."""
    if str(cause) != read(side):
        warn(cause)
        with suppress(OSError):
            replace_file(_file(side), str(cause).encode(errors="replace"))


def clear(side: Side) -> None:
    _file(side).unlink(missing_ok=True)


def _file(side: Side) -> Path:
    return places.runtime() / f"pomelo-companion-{side}.trouble"
