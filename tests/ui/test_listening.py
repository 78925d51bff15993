"""Talking to the real pet through a real sound server."""

import json
import os
import signal

import pytest
from support.listening import open_microphones, spoken, whistled
from support.pet import configure, has_focus, place_of, xdotool
from support.processes import pomi, wait_for
from support.services import install, output
from support.speech import descendants, is_running
from Xlib import X

from pomelo_assistant.audio import own_voice
from pomelo_assistant.desktop import sound
from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.windows import open_windows
from pomelo_assistant.downloads import store
from pomelo_assistant.pet.drawing.badge import ROLE

HEY_POMI, XIAO_YOU = "HH EY1 P OW1 M IY0", "x iǎo y òu x iǎo y òu"


@pytest.fixture
def listener(screen, sherpa, null_sink, start_pet):
    pet = start_pet(assistant_listen=1)
    wait_for(lambda: pet.shown)
    return pet


def becomes(pet, microphone, streams):
    """The pet, its badge and the sound server all agree."""
    wait_for(lambda: pet.state["microphone"] == microphone and open_microphones() == streams)
    wait_for(lambda: bool(pet.own_window(ROLE)) == bool(streams))


def process_of(pet, job):
    return next((n for n, line in descendants(pet.process.pid).items() if line.endswith(job)), None)


def volume():
    return sound._percent(sound._read_volume())


def test_piper_speaks_a_command_and_the_volume_changes(listener, null_sink):
    command = spoken("Set the volume to thirty percent.")
    assert (volume(), open_microphones()) == (100, 0)
    xdotool("key", "super+shift+v")
    becomes(listener, "recording", 1)
    null_sink.play(command)
    wait_for(lambda: volume() == 30, 60)
    becomes(listener, "closed", 0)

    started = descendants(listener.process.pid)
    assert process_of(listener, "ear") in started
    listener.process.kill()
    wait_for(lambda: not any(map(is_running, started)))


def test_a_spoken_close_asks_first_and_speech_cannot_answer(listener, null_sink, start):
    install("terminal", "xterm", "StartupWMClass=XTerm", name="Terminal")
    command, terminal = spoken("Close the terminal."), start("xterm", "-e", "sleep", "200")
    wait_for(open_windows)
    pomi("--listen")
    becomes(listener, "recording", 1)
    null_sink.play(command)
    wait_for(lambda: listener.own_window("confirm"), 60)
    pomi("--listen")
    null_sink.play(spoken("Yes, please."))
    assert (listener.state["microphone"], open_microphones()) == ("closed", 0)
    assert listener.own_window("confirm") and terminal.poll() is None


def test_the_button_opens_it_and_escape_typing_or_a_lock_close_it(screen, listener):
    pomi()
    place = place_of(screen, listener.focused_window("bubble"))
    xdotool("mousemove", place.right - 30, place.bottom - 42, "click", 1)
    becomes(listener, "recording", 1)
    closers = (
        lambda: xdotool("key", "Escape"),
        lambda: xdotool("key", "h", "i", "Return"),
        lambda: screen.display.force_screen_saver(X.ScreenSaverActive) or screen.display.sync(),
    )
    for close in closers:
        if listener.state["microphone"] == "closed":
            pomi("--listen")
            becomes(listener, "recording", 1)
        ear = process_of(listener, "ear")
        listener.focused_window("bubble")
        close()
        becomes(listener, "closed", 0)
        assert not is_running(ear)  # as it would be, had it only run out of time


def test_it_is_off_until_turned_on(screen, sherpa, null_sink, start_pet, other_window):
    pet = start_pet(assistant_listen=0, assistant_wake_word=1)
    editor = other_window(Rect(20, 20, 400, 300))
    wait_for(lambda: has_focus(screen, editor))
    xdotool("key", "super+shift+v")
    code = screen.display.keysym_to_keycode(ord("v"))
    pending = screen.display.pending_events
    wait_for(lambda: pending() and getattr(screen.display.next_event(), "detail", 0) == code)
    pomi("--listen")
    pet.focused_window("bubble")
    assert not process_of(pet, "ear") and not process_of(pet, "wake_word")
    becomes(pet, "closed", 0)


def test_it_wakes_to_its_name_but_not_to_its_own_voice(screen, listener, null_sink, tmp_path):
    configure(assistant_wake_word=1)
    becomes(listener, "waiting", 1)
    with own_voice.sounding():
        null_sink.play(whistled(HEY_POMI, tmp_path / "own.wav"))
    for tokens in ("x iǎo y òu", "HH EY1 M IY0"):
        null_sink.play(whistled(tokens, tmp_path / "other.wav"))
    assert listener.state["attention"] == "off"
    for name in (XIAO_YOU, HEY_POMI):
        null_sink.play(whistled(name, tmp_path / "name.wav"))
        becomes(listener, "recording", 2)
        assert not has_focus(screen, listener.own_window("bubble"))
        listener.click()
        becomes(listener, "waiting", 1)


def test_the_badge_shows_whenever_the_microphone_is_open(screen, listener):
    configure(assistant_wake_word=1)
    becomes(listener, "waiting", 1)
    listener.act("move_to", position={"x": 300, "y": 700})
    wait_for(lambda: 300 < place_of(screen, listener.own_window(ROLE)).left < 400)
    configure(assistant_pet=0)
    wait_for(lambda: not listener.shown and place_of(screen, listener.own_window(ROLE)).top < 50)

    for blank, state, streams in (
        (X.ScreenSaverActive, "closed", 0),
        (X.ScreenSaverReset, "waiting", 1),
    ):
        screen.display.force_screen_saver(blank)
        screen.display.sync()
        becomes(listener, state, streams)

    first = process_of(listener, "wake_word")
    os.kill(first, signal.SIGKILL)
    wait_for(lambda: process_of(listener, "wake_word") not in (first, None))
    becomes(listener, "waiting", 1)
    configure(assistant_wake_word=0)
    becomes(listener, "closed", 0)


def test_a_client_can_neither_open_the_microphone_nor_hide_the_badge(listener):
    pomi("--listen")
    becomes(listener, "recording", 1)
    for kind, payload in {"microphone": {"open": False}, "summon": {"request": "listen"}}.items():
        assert not listener.send(json.dumps({"type": kind, "payload": payload}).encode())["ok"]
    assert listener.own_window(ROLE)


def test_a_wake_word_that_cannot_listen_says_why(listener):
    output("pactl", "set-source-mute", "nul.monitor", "1")
    configure(assistant_wake_word=1)
    wait_for(lambda: "listen for my name. The microphone is muted." in listener.log.read_text())
    becomes(listener, "closed", 0)


def test_the_wake_word_begins_once_it_is_downloaded(listener, tmp_path):
    model = store.installed("wake-word")
    model.rename(tmp_path / "aside")
    configure(assistant_wake_word=1)
    wait_for(lambda: "--download wake-word" in listener.log.read_text())
    waiting = process_of(listener, "wake_word")
    (tmp_path / "aside").rename(model)
    becomes(listener, "waiting", 1)
    assert process_of(listener, "wake_word") == waiting


def test_the_doctor(sherpa, null_sink):
    assert "Voice input: Off" in pomi("--doctor").stdout
    configure(assistant_listen=1, assistant_wake_word=1)
    report = pomi("--doctor").stdout
    assert all(words in report for words in ("SenseVoice", "Hey Pomi", "✓ Microphone: nul.monitor"))
