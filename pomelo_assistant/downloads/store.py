"""Where parts live. A part's folder appears whole, by one rename, or not at all."""

import os
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.downloads import pins
from pomelo_assistant.downloads.pins import File, Part


def installed(name: str) -> Path | None:
    """The part's entry point, such as the llama-server program or a GGUF file."""
    part = pins.parts().get(name)
    return entry if part and (entry := folder(part) / part.entry).exists() else None


def folder(part: Part) -> Path:
    """Named after the pinned hashes, so what an older pin left is never taken for this one."""
    version = "".join(file.sha256[:8] for file in part.files)
    return places.data() / part.shelf / f"{part.name}@{version}"


def work_folder(part: Part) -> Path:
    """Holds an unfinished part: on the same disk, and not in the cache, which may be cleared."""
    return folder(part).parent / ".unfinished" / folder(part).name


def draft_path(part: Part, file: File) -> Path:
    return work_folder(part) / f"{file.name}.part"


def checked_path(part: Part, file: File) -> Path:
    """Where a file waits for the rest of its part once its size and hash are right."""
    return work_folder(part) / "checked" / file.name


def lacking(part: Part) -> list[File]:
    if installed(part.name):
        return []
    return [file for file in part.files if not checked_path(part, file).exists()]


def remaining(part: Part) -> int:
    """Bytes that are still to be fetched. A full draft that never passed may need them all."""
    begun = {file: _length(draft_path(part, file)) for file in lacking(part)}
    return sum(file.size - (here if here < file.size else 0) for file, here in begun.items())


def versions(part: Part) -> list[Path]:
    """Its folders, finished or not, from this pin and older ones."""
    shelves = (folder(part).parent, work_folder(part).parent)
    return [path for shelf in shelves for path in shelf.glob(f"{part.name}@*")]


def strays(file: File) -> list[Path]:
    """What may be this file, left in the data folder by an earlier program or by the user."""
    found = []
    for parent, folders, names in os.walk(places.data()):
        folders[:] = [name for name in folders if "@" not in name]
        found += [path for name in names if _length(path := Path(parent, name)) == file.size]
    return found


def _length(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
