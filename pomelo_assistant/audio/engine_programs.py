"""What the programs that speak and those that recognise have in common."""

import os
import shutil


def find(name: str) -> str | None:
    """As a setting names it: by a path, or on PATH."""
    return shutil.which(os.path.expanduser(name))  # noqa: PTH111 (Path refuses an unknown ~user)


def environment() -> dict[str, str]:
    # A user's own Piper or sherpa-onnx may come with an onnxruntime that reports to its makers.
    return os.environ | {"ORT_DISABLE_TELEMETRY": "1", "PYTHONIOENCODING": "utf-8"}
