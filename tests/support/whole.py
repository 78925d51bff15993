"""A Pomi with every feature on, all real but the model. What it is told has SECRET in it."""

import json
import time
from itertools import count

import pytest

from pomelo_assistant import places, reminders, settings
from pomelo_assistant.audio import own_voice
from support import vrm_files
from support.faults import Family
from support.files import write
from support.listening import open_microphones
from support.pet import configure, xdotool
from support.processes import pomi, wait_for

SECRET = "marmalade"
MINUTE = 60_000
FEATURES = (
    *(settings.SPEAK, settings.LISTEN, settings.WAKE_WORD, settings.WEBSOCKET, settings.MCP_HTTP),
    *(settings.SENSE_MEDIA, settings.SENSE_NOTIFICATIONS, settings.SENSE_CLIPBOARD),
)


class Pomi:
    """Each `use_` method starts a feature, and gives a check that it has worked."""

    def __init__(self, home, family, model, start_pet):
        self.home, self.family, self.model = home, family, model
        self._start_pet = start_pet
        self._numbers = count(1)
        self.start()

    def start(self):
        self.pet = self._start_pet()
        wait_for(lambda: self.pet.shown)

    def act(self, action, **params):
        return self.pet.act(action, **params)["ok"]

    def agree(self):
        if self.pet.own_window("confirm"):
            xdotool("key", "alt+y")

    def settle(self):
        """Closes the bubble. By then, whoever was waiting on a dead process has noticed."""
        pomi()
        self.pet.focused_window("bubble")
        wait_for(lambda: xdotool("key", "Escape") or not self.pet.own_window("bubble"))

    def use_assistant(self):
        text = f"stir {SECRET} {next(self._numbers)}"
        pomi(f"remind me in 5 hours to {text}")
        return lambda: text in [reminder.text for reminder in reminders.pending()]

    def use_confirmation(self):
        note = write(self.home / "todo.txt", f"{SECRET}\n")
        pomi(f"add more {SECRET} to the end of todo.txt")
        return lambda: self.agree() or note.read_text() == f"{SECRET}\nmore {SECRET}\n"

    def use_model(self):
        self.model.replies(*[f"Once there was {SECRET}."] * 9)
        pomi(f"tell me a story of {SECRET}")
        return lambda: self.model.requests

    def use_bridge(self):
        return lambda: self.family.alive("--bridge") and places.companion_address().exists()

    def use_bubble(self):
        self.settle()
        wait_for(lambda: self.act("show_bubble", text=SECRET, duration_ms=MINUTE))
        return lambda: self.pet.own_window("remark")

    def use_panel(self):
        """A page sent to a panel in the moment that it dies is refused, with that reason."""
        wait_for(lambda: self.act("open_webview", html=f"<p>{SECRET}", duration_ms=MINUTE), 60)
        return lambda: self.pet.own_window("panel")

    def use_script(self):
        mark = f"mark{next(self._numbers)}"
        script = {"rules": [{"if": "click", "then": "wave", "comment": mark}]}
        message = {"action": "set_script", "params": {"script": script}}
        with self.pet.connect() as connection:
            connection.sendall(json.dumps({"type": "action", "payload": message}).encode() + b"\n")
        file = places.script_files()[0]
        return lambda: file.exists() and mark in str(json.loads(file.read_text()))

    def use_avatar(self):
        number = next(self._numbers)
        path = vrm_files.humanoid(1, triangles=1500 + 100 * number).save(
            self.home / f"{number}.vrm"
        )
        configure(assistant_avatar=path)
        return lambda: self.pet.state["avatar"] == str(path)

    def use_voice(self):
        began = time.time()
        pomi("what time is it")
        return lambda: own_voice.is_sounding(within=time.time() - began)

    def use_ear(self):
        if self.pet.state["microphone"] != "recording":
            pomi("--listen")
        return lambda: self.pet.state["microphone"] == "recording" and open_microphones()

    def use_wake_word(self):
        self.settle()
        return lambda: self.family.alive("wake_word") and open_microphones()


@pytest.fixture
def family(screen, session_bus, null_sink, monkeypatch):
    family = Family(monkeypatch)
    yield family
    family.kill()


@pytest.fixture
def whole(home, family, scripted_model, piper, sherpa, start_pet, monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")  # for WebKit
    configure(**{feature.key.replace(".", "_"): 1 for feature in FEATURES})
    return Pomi(home, family, scripted_model, start_pet)
