"""Fixtures for listening: the real whisper.cpp and sherpa-onnx, which tools/setup-listening gets."""

import os
import subprocess

import pytest

from support.pet import configure
from support.speech import CACHE

FOLDER = CACHE / "listening"
WHISPER, WHISPER_MODEL = FOLDER / "whisper-cli", FOLDER / "whisper_cpp/ggml-tiny.bin"


def need(*paths):
    if not all(path.exists() for path in paths):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs the recognisers that tools/setup-listening gets")


@pytest.fixture
def whisper(home):
    """Pomi's recogniser is whisper.cpp. Gives a function from an English WAV file to its text."""
    need(WHISPER, WHISPER_MODEL)
    configure(assistant_whisper=WHISPER, assistant_whisper_model=WHISPER_MODEL)

    def recognise(wav):
        """Of its first 15 seconds."""
        command = (WHISPER, "-m", WHISPER_MODEL, "-f", wav, *"-nt -bs 1 -t 1 -ac 768".split())
        done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
        return " ".join(done.stdout.split())

    return recognise
