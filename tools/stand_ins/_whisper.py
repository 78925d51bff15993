"""OpenAI's whisper-tiny from the model hub, read without torch."""

import json
from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

_folder = Path(snapshot_download("openai/whisper-tiny", allow_patterns=["*.json", "*.safetensors"]))


def _read(name):
    return json.loads((_folder / f"{name}.json").read_text())


def _token_bytes():
    """GPT-2 spells each byte as a printable character."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    byte_of = {chr(b): b for b in printable} | {chr(256 + at): b for at, b in enumerate(others)}
    vocabulary = _read("vocab")
    return [bytes(map(byte_of.get, token)) for token in sorted(vocabulary, key=vocabulary.get)]


CONFIG = _read("config")
SPECIAL_TOKENS = _read("added_tokens")
TOKENS = _token_bytes()
MEL_FILTERS = np.array(_read("preprocessor_config")["mel_filters"], "<f4")
WEIGHTS = {
    name.removeprefix("model."): weight
    for name, weight in load_file(_folder / "model.safetensors").items()
    if name.startswith("model.")
}
