"""Fixtures for listening: the real engines and the models that tools/setup-listening gets."""

import json
import os
import subprocess
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from pomelo_assistant.audio.listening import RATE, wav
from pomelo_assistant.downloads import pins, store
from pomelo_assistant.text.transcript import spoken_words
from support.pet import configure
from support.services import output
from support.speech import CACHE, PIPER, VOICE, piper_wav

FOLDER = CACHE / "listening"
WHISPER, WHISPER_MODEL = FOLDER / "whisper-cli", FOLDER / "whisper_cpp/ggml-tiny.bin"
SHERPA = FOLDER / "packages/sherpa_onnx"
SHERPA_PROGRAM = FOLDER / "venv/bin/sherpa-onnx-offline"
# What is put in the place of each pinned part. tools/stand_ins/ says what the first two are.
MODELS = {
    "sensevoice": FOLDER / "sensevoice/model.int8.onnx",
    "wake-word": FOLDER / "wake_word/tokens.txt",
    "silero-vad": FOLDER / "packages/silero_vad/data/silero_vad.onnx",
    "sherpa-onnx": SHERPA / "lib/libsherpa-onnx-c-api.so",
}


def need(*paths):
    if not all(path.exists() for path in paths):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs the recognisers that tools/setup-listening gets")


@pytest.fixture
def whisper(home):
    """Pomi's recogniser is whisper.cpp. Gives a function from an English WAV file to its text."""
    need(WHISPER, WHISPER_MODEL)
    configure(assistant_whisper=WHISPER, assistant_whisper_model=WHISPER_MODEL)

    def recognise(path):
        """Of its first 10 seconds."""
        options = ("-bs", "1", "-nf", "-t", "1", "-ac", "512")
        command = (WHISPER, "-m", WHISPER_MODEL, "-f", path, *options)
        done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
        return spoken_words(done.stdout)

    return recognise


def install_parts():
    for name, stand_in in MODELS.items():
        part = pins.parts()[name]
        folder = (store.folder(part) / part.entry).parent
        folder.mkdir(parents=True)
        for file in stand_in.parent.iterdir():
            (folder / file.name).symlink_to(file)


@pytest.fixture
def sherpa(home):
    """Pomi has every part that it would download for listening. The settings are as they were."""
    need(*MODELS.values())
    install_parts()


def spoken(text):
    """A WAV file in which Piper says it. It is made once."""
    need(PIPER, VOICE, FOLDER)
    path = FOLDER / f"spoken-{zlib.crc32(text.encode()):08x}.wav"
    return (
        path if path.exists() else piper_wav(text, path.with_suffix(f".{os.getpid()}")).rename(path)
    )


def samples_of(text):
    with spoken(text).open("rb") as file:
        return np.frombuffer(wav.read(file), "<f4")


def save(samples, path):
    path.write_bytes(wav.write(np.asarray(samples, "<f4").tobytes()))
    return path


def whistled(tokens, path):
    """What the stand-in for the wake word's model takes for those tokens."""
    pitches = json.loads(MODELS["wake-word"].with_name("tones.json").read_text())
    time = np.arange(RATE // 8) / RATE
    shape = 0.4 * np.hanning(len(time))
    tones = [shape * np.sin(2 * np.pi * pitches[token] * time) for token in tokens.split()]
    return save(np.pad(np.concatenate(tones), RATE // 2), path)


def open_microphones():
    """How many recordings the sound server is feeding."""
    return len(output("pactl", "list", "short", "source-outputs").splitlines())


def descendants(process):
    """Each one's id, and its command line."""
    found = {}
    with suppress(OSError):  # it may end meanwhile
        for listing in Path(f"/proc/{process}/task").glob("*/children"):
            for child in map(int, listing.read_text().split()):
                line = Path(f"/proc/{child}/cmdline").read_text().replace("\0", " ").strip()
                found |= {child: line, **descendants(child)}
    return found


def running(process):
    with suppress(OSError):
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False
