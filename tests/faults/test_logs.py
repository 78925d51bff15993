"""What Pomi writes down of its own accord is bounded, and holds nothing of the user's."""

import subprocess
import sys
from contextlib import suppress
from threading import Event

from support.agents import network  # noqa: F401
from support.listening import spoken
from support.processes import ask, pomi, wait_for
from support.services import output
from support.whole import SECRET

from pomelo_assistant import reminders, settings
from pomelo_assistant.audio import own_voice
from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.failure import Failure
from pomelo_assistant.model import client, diagnosis, supervisor
from pomelo_assistant.model.lease import lease
from pomelo_assistant.model.waiting import Patience

PICTURES_AND_SOUNDS = (b"JFIF\0\1", b"/9j/4AAQ", b"\x89PNG\r\n", b"WAVEfmt ")


def traces_in(files):
    """Of text, speech or pictures."""
    marks = (SECRET.encode(), b"thirty percent", b"30 percent", *PICTURES_AND_SOUNDS)
    contents = {
        path: path.read_bytes() for path in files if path.is_file() and not path.is_symlink()
    }
    return [(path, mark) for path in contents for mark in marks if mark in contents[path]]


def test_using_everything_leaves_no_trace_and_quitting_no_process(
    home,
    whole,
    family,
    other_window,
    null_sink,
    network,  # noqa: F811
):
    def is_heard():
        """On a busy machine the sound can break up, and is then said again."""
        whole.settle()
        wait_for(lambda: not own_voice.is_sounding())
        wait_for(whole.use_ear(), 60)
        null_sink.play(command)
        with suppress(AssertionError):
            return wait_for(lambda: "30%" in output("pactl", "get-sink-volume", "nul"))

    pet, command = whole.pet, spoken("Set the volume to thirty percent.")
    other_window(Rect(0, 0, 200, 200)).set_wm_name(f"{SECRET}.odt")
    pet.screen.display.sync()
    agent = network.connect()
    agent.next("sensor", lambda payload: SECRET in str(payload["active_window"]))
    for bad in (f'{{"type": "{SECRET}', f'{{"type": "{SECRET}", "id": 0}}'):
        agent.send_raw(bad)
    assert agent.act("get_picture")["ok"]
    assert SECRET in ask("which windows are open")["reply"]
    for use in (whole.use_assistant, whole.use_confirmation, whole.use_model, whole.use_voice):
        wait_for(use(), 90)
    settings.PROJECTOR.set(str(whole.model.model))
    pomi("what's on my screen?")
    wait_for(lambda: whole.agree() or "image_url" in str(whole.model.requests), 60)
    for use in (whole.use_bubble, whole.use_panel):
        wait_for(use(), 90)
    wait_for(is_heard, 150)
    assert SECRET not in str(family.alive())  # command lines are public

    assert pomi("--quit").returncode == 0
    assert family.left_behind() == {}
    asked_for = {home / "todo.txt", reminders.file()}
    assert {path for path, _mark in traces_in([*home.parent.rglob("*"), pet.log])} == asked_for
    assert pet.log.stat().st_size < 2000


def test_a_real_server_s_log_and_cache_hold_no_request_even_after_an_error(home, stand_in_model):
    messages = [{"role": "user", "content": f"{SECRET} and a name that isn't UTF-8: \udca4"}]
    with lease():
        assert "".join(client.stream(messages, f'root ::= "{SECRET}"', Patience())) == SECRET
        with suppress(Failure):  # it prints a grammar that it can't parse
            next(client.stream(messages, f'root ::= "{SECRET}', Patience()))
    supervisor.stop()
    assert stand_in_model.name in diagnosis.log_file().read_text()
    assert traces_in(home.parent.rglob("*")) == []


def test_the_model_s_log_is_bounded_and_still_tells_of_a_lack_of_memory():
    in_use = Event()
    diagnosis.record([b"x" * 999 + b"\n"] * 1000, in_use)
    assert 0 < diagnosis.log_file().stat().st_size <= diagnosis.LONGEST_LOG
    in_use.set()
    diagnosis.new_log().close()
    diagnosis.record([SECRET.encode(), f"{SECRET}: std::bad_alloc\n".encode()], in_use)
    diagnosis.note_exit(-6)
    assert "enough memory" in str(diagnosis.failure())
    assert traces_in([diagnosis.log_file()]) == []


def test_a_fault_that_repeats_is_logged_once_and_quotes_no_data():
    program = f"""
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.loop import Loop
loop, turns = Loop(), iter(range(1000))
def faulty():
    loop.clock.wake(Track(loop.clock), 0)
    next(turns) < 999 or loop.stop()
    int({SECRET!r})
loop.run(faulty)
"""
    log = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert log.count("Traceback") == 1 and log.endswith("in faulty\nValueError\n")
    assert SECRET not in log
