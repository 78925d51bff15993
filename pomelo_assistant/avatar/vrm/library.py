"""The user's own animations: the .vrma files in one folder, each known by its name."""

from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places


def folder() -> Path:
    return places.data() / "animations"


def animations() -> dict[str, Path]:
    """Names are in lower case."""
    with suppress(OSError):
        return {
            path.stem.casefold(): path
            for path in sorted(folder().iterdir())
            if path.suffix.lower() == ".vrma" and not path.name.startswith(".") and path.is_file()
        }
    return {}
