"""The pet's child processes, on a loop of the test's own."""

import signal
from pathlib import Path

import pytest
from support.processes import wait_for

from pomelo_assistant.own_command import ERRORS, OUTPUT
from pomelo_assistant.pet.children import processes
from pomelo_assistant.pet.children.processes import Children
from pomelo_assistant.pet.loop import Loop


@pytest.fixture
def loop():
    yield Loop()
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)


@pytest.mark.parametrize(
    ("command", "stream", "expected"),
    [
        (["wc", "-c"], OUTPUT, b"2000000\n"),
        (["sh", "-c", "echo no >&2; kill -9 $$"], ERRORS, b"no\n"),
        (["cat", "a\0b"], ERRORS, b"embedded null byte"),
    ],
)
def test_a_job_is_answered_however_it_ends(loop, command, stream, expected):
    heard = []
    Children(loop).run(command, b"x" * 2_000_000, stream, lambda s: (heard.append(s), loop.stop()))
    loop.run(lambda: None)
    assert heard == [expected]


def test_stopping_ends_even_a_frozen_child(loop, monkeypatch):
    monkeypatch.setattr(processes, "FAREWELL_SECONDS", 0.1)
    children = Children(loop)
    frozen = children.start(["sh", "-c", "kill -STOP $$"], {})
    status = Path(f"/proc/{frozen.id}/status")
    wait_for(lambda: "stopped" in status.read_text())
    children.stop()
    assert not status.exists()
