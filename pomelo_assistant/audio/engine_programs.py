"""What the programs that speak and those that recognise have in common."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def find(name: str) -> str | None:
    """As a setting names it: by a path, or on PATH."""
    found = shutil.which(os.path.expanduser(name))  # noqa: PTH111 (Path refuses an unknown ~user)
    return found if found and _is_program(Path(found)) else None


def _is_program(file: Path) -> bool:
    """Any other file that may be executed, as all on a FAT drive may, `tied` hands to the shell."""
    with suppress(OSError), file.open("rb") as opened:
        return opened.read(4).startswith((b"\x7fELF", b"#!"))
    return False


def environment() -> dict[str, str]:
    # A user's own Piper or sherpa-onnx may come with an onnxruntime that reports to its makers.
    return os.environ | {"ORT_DISABLE_TELEMETRY": "1", "PYTHONIOENCODING": "utf-8"}
