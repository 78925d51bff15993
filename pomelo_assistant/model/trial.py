"""The Vulkan build against the CPU build: timed once on this computer, and remembered."""

import math
import time
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.model import choice, client, server
from pomelo_assistant.model.choice import Setup
from pomelo_assistant.model.waiting import Patience
from pomelo_assistant.storage import replace_file

# About the size of a real request.
SAMPLE = {"prompt": "one two three four " * 25, "n_predict": 12, "ignore_eos": True}


def faster_server(setup: Setup) -> Path:
    if setup.gpu_server is None:
        return setup.server
    with suppress(OSError):
        winner, _space, tried = _record().read_text().partition(" ")
        if tried == _contest(setup):
            return setup.gpu_server if winner == "gpu" else setup.server
    gpu_wins = _seconds(setup.gpu_server, setup.model) < _seconds(setup.server, setup.model)
    remember(setup, "gpu" if gpu_wins else "cpu")
    return setup.gpu_server if gpu_wins else setup.server


def remember(setup: Setup, winner: str) -> None:
    with suppress(OSError):
        replace_file(_record(), f"{winner} {_contest(setup)}".encode())


def _contest(setup: Setup) -> str:
    return choice.fingerprint(setup.model, setup.server, setup.gpu_server)


def _seconds(program: Path, model: Path) -> float:
    sample = {**SAMPLE, "cache_prompt": False}
    with suppress(client.Gone, Failure, OSError), server.running(program, model) as process:
        server.wait_until_loaded(process)
        client.request("/completion", sample, Patience())  # a GPU first compiles its shaders
        start = time.monotonic()
        client.request("/completion", sample, Patience())
        return time.monotonic() - start
    return math.inf


def _record() -> Path:
    return places.cache() / "faster-build"
