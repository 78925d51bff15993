"""For the tools' tests: desktop entries, stand-in programs and mocked system services."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from pomelo_assistant.assistant.runner import run
from pomelo_assistant.desktop import bus
from pomelo_assistant.tools.outcome import Call, Context
from support.desktop import private_bus
from support.processes import wait_for


def do(tool, **args):
    """Runs a call as the quick path would."""
    return run(Call(tool, args), Context(), lambda question: False)


def guess(sentence, tool, **args):
    """Runs a call as the model would. Returns the questions asked, all declined."""
    questions = []
    run(Call(tool, args), Context(), questions.append, guessed_from=sentence)
    return questions


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def install(app_id, command, *lines, name=None):
    path = Path(os.environ["XDG_DATA_DIRS"].split(":")[0], "applications", f"{app_id}.desktop")
    path.parent.mkdir(parents=True, exist_ok=True)
    head = ["[Desktop Entry]", "Type=Application", f"Name={name or app_id}", f"Exec={command}"]
    path.write_text("\n".join([*head, *lines, ""]))
    return path


@pytest.fixture
def stand_in(home, monkeypatch):
    """Puts a program on PATH, and returns the file where it writes its arguments."""
    folder = home.parent / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")

    def stand_in(name, then=""):
        log = folder / f"{name}.log"
        (folder / name).write_text(f"#!/bin/sh\nprintf '%s\\n' \"$@\" > '{log}'\n{then}\n")
        (folder / name).chmod(0o755)
        return log

    return stand_in


@pytest.fixture
def system_service(start, monkeypatch):
    """Starts a python-dbusmock template on a private system bus; returns its mock interface."""
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", private_bus(start))

    def system_service(template, service, path):
        mock = (sys.executable, "-m", "dbusmock", "--system", "--template", template)
        start(*mock, stdout=subprocess.DEVNULL)
        wait_for(lambda: service in bus.services("SYSTEM"))
        return bus.Remote("SYSTEM", service, path, "org.freedesktop.DBus.Mock")

    return system_service
