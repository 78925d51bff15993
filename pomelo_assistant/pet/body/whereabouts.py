"""Where the user last put the pet down."""

import json
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.storage import replace_file


def save(feet: Point) -> None:
    with suppress(OSError):
        saved = {"version": 1, "x": round(feet.x), "y": round(feet.y)}
        replace_file(_file(), json.dumps(saved).encode())


def load() -> Point | None:
    with suppress(OSError, ValueError, OverflowError):
        match json.loads(_file().read_bytes()):
            case {"x": int(x), "y": int(y)}:
                return Point(float(x), float(y))
    return None


def _file() -> Path:
    return places.state() / "position.json"
