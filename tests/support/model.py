"""Fixtures for the model: a real llama-server with a small stand-in, and a scripted server."""

import json
import os
import sys
from pathlib import Path

import pytest

from pomelo_assistant import settings
from pomelo_assistant.model import supervisor

FOLDER = Path(__file__).parents[2] / ".venv/model"
SERVER, MODEL = FOLDER / "llama-server", FOLDER / "stand-in.gguf"


@pytest.fixture
def stand_in_model(home, monkeypatch):
    if not (SERVER.exists() and MODEL.exists()):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs llama-server and the stand-in model, which tools/setup-model makes")
    monkeypatch.setenv("LLAMA_ARG_THREADS", "1")  # more would spin while other tests hold the cores
    settings.SERVER.set(str(SERVER))
    settings.MODEL.set(str(MODEL))
    yield MODEL
    supervisor.stop()


@pytest.fixture
def seeing_model(stand_in_model):
    settings.MODEL.set(str(FOLDER / "seeing.gguf"))
    settings.PROJECTOR.set(str(FOLDER / "mmproj-seeing.gguf"))


class Script:
    """Tells a scripted_server.py what to reply, and reads back what it was asked."""

    def __init__(self, folder):
        self.folder = folder
        self.model = folder / "scripted.gguf"
        self.model.touch()
        self.program = self.build("llama-server")

    def build(self, name, **traits):
        source = Path(__file__).with_name("scripted_server.py").read_text()
        program = self.folder / name
        program.write_text(f"#!{sys.executable}\n{source}")
        program.chmod(0o755)
        program.with_suffix(".json").write_text(json.dumps(traits))
        return program

    def replies(self, *replies):
        """Each is the text to stream, or a dict with `text` and an `ending`."""
        (self.folder / "requests").write_text("")
        (self.folder / "replies").write_text(json.dumps(replies))

    @property
    def requests(self):
        return [json.loads(line) for line in (self.folder / "requests").read_text().splitlines()]


@pytest.fixture
def scripted_model(home, tmp_path):
    """The real supervisor and client, with a server that says what the test wants."""
    script = Script(tmp_path)
    settings.SERVER.set(str(script.program))
    settings.MODEL.set(str(script.model))
    yield script
    supervisor.stop()
