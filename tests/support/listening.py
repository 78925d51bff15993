"""Fixtures for listening: the real engines and the models that tools/setup-voice gets."""

import json
import os
import subprocess
import zlib

import numpy as np
import pytest

from pomelo_assistant.audio.listening import RATE, wav
from pomelo_assistant.downloads import pins, store
from pomelo_assistant.text.transcript import spoken_words
from support.pet import configure
from support.services import output
from support.speech import CACHE, PIPER, VOICE, need, piper_wav

WHISPER, WHISPER_MODEL = CACHE / "whisper-cli", CACHE / "whisper_cpp/ggml-tiny.bin"
SHERPA = CACHE / "packages/sherpa_onnx"
SHERPA_PROGRAM = CACHE / "venv/bin/sherpa-onnx-offline"
# What is put in the place of each pinned part. tools/stand_ins/ says what the first two are.
MODELS = {
    "sensevoice": CACHE / "sensevoice/model.int8.onnx",
    "wake-word": CACHE / "wake_word/tokens.txt",
    "silero-vad": CACHE / "packages/silero_vad/data/silero_vad.onnx",
    "sherpa-onnx": SHERPA / "lib/libsherpa-onnx-c-api.so",
}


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
    need(PIPER, VOICE)
    path = CACHE / f"spoken-{zlib.crc32(text.encode()):08x}.wav"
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
