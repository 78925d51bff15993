"""Where parts live. A part's folder appears whole, by one rename, or not at all."""

from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.downloads import pins
from pomelo_assistant.downloads.pins import Part


def installed(name: str) -> Path | None:
    """The part's entry point, such as the llama-server program or a GGUF file."""
    part = pins.parts().get(name)
    return entry if part and (entry := folder(part) / part.entry).exists() else None


def folder(part: Part) -> Path:
    """Named after the pinned hashes, so what an older pin left is never taken for this one."""
    version = "".join(file.sha256[:8] for file in part.files)
    return places.data() / part.shelf / f"{part.name}@{version}"
