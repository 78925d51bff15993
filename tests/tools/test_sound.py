"""Volume against a real PulseAudio, and playback against a real mpv."""

import re
import subprocess
import sys
import wave

import pytest
from support.processes import wait_for
from support.services import do, output

from pomelo_assistant.desktop import bus, players
from pomelo_assistant.i18n import speaking


@pytest.fixture
def pulse(start):
    modules = ["-L", "module-native-protocol-unix", "-L", "module-null-sink sink_name=one"]
    options = ["-n", "--daemonize=no", "--exit-idle-time=-1", *modules]
    server = start("pulseaudio", *options, stderr=subprocess.DEVNULL)
    wait_for(lambda: do("system_status", topic="volume").ok)
    return server


def channels(sink="one"):
    return [int(n) for n in re.findall(r"(\d+)%", output("pactl", "get-sink-volume", sink))]


def muted():
    return output("pactl", "get-sink-mute", "one") == "Mute: yes"


def test_volume(pulse):
    assert do("set_volume", level=30).reply == "Volume is at 30% now."
    assert channels() == [30, 30]
    assert "already" in do("set_volume", level=30).reply
    assert do("set_volume", change=-50).reply == "Volume is at 0% now."
    assert do("undo").reply == "Undone: Volume is back at 30%."
    assert do("set_volume", change=90).reply == "Volume is at 100% now."
    for args in ({}, {"level": 5, "change": 5}, {"level": 101}):
        assert not do("set_volume", **args).ok
    assert channels() == [100, 100]


def test_balance_is_kept_and_louder_is_never_quieter(pulse):
    output("pactl", "set-sink-volume", "one", "120%", "60%")
    assert "already at 120%" in do("set_volume", change=10).reply
    do("set_volume", level=40)
    assert channels() == [40, 20]


def test_mute(pulse):
    assert do("set_mute", on=True).ok
    assert do("undo").reply == "Undone: Mute is off again."
    do("set_mute", on=True)
    assert muted()
    assert "already" in do("set_mute", on=True).reply
    assert "muted" in do("set_volume", change=-10).reply
    assert "unmuted" in do("set_volume", change=10).reply
    assert not muted()
    do("undo")
    assert (muted(), channels()) == (True, [90, 90])


def test_undo_leaves_a_later_change_alone(pulse):
    do("set_volume", level=30)
    output("pactl", "set-sink-volume", "one", "55%")
    result = do("undo")
    assert (result.ok, channels()) == (False, [55, 55])
    assert "changed since" in result.reply


def test_undo_leaves_another_speaker_alone(pulse):
    do("set_volume", level=30)
    output("pactl", "load-module", "module-null-sink", "sink_name=two")
    output("pactl", "set-default-sink", "two")
    output("pactl", "set-sink-volume", "two", "30%")
    assert not do("undo").ok
    assert channels("two") == [30, 30]


def test_what_is_missing_is_named(monkeypatch):
    with speaking("zh_TW"):
        reply = do("set_mute", on=True).reply
    assert re.findall("[A-Za-z_]+", reply) == ["PipeWire", "PulseAudio"]
    monkeypatch.setenv("PATH", "/nowhere")
    assert "pulseaudio-utils" in do("set_mute", on=True).reply


def test_playback(session_bus, start, home):
    assert "No music" in do("media_control", action="play").reply
    songs = [home / "one.wav", home / "二.wav"]
    for song in songs:
        with wave.open(str(song), "wb") as file:
            file.setparams((1, 1, 8000, 0, "NONE", ""))
            file.writeframes(bytes(8000 * 120))
    options = "--no-config --script=/etc/mpv/scripts/mpris.so --ao=null --vo=null --no-terminal"
    start("mpv", *options.split(), *songs)
    wait_for(lambda: [p for p in players.running() if p.status == "Playing" and p.title])

    def press(action):
        return do("media_control", action=action).reply

    assert "already" in press("play")
    assert press("pause") == "Paused at “one.wav”."
    assert press("pause") == "Nothing is playing."
    assert do("undo").reply == "I undid the pause. Playing “one.wav”."
    assert press("next") == "Playing “二.wav”."
    assert not do("media_control", action="next").ok
    assert do("undo").reply == "I undid the skip. Playing “one.wav”."
    press("next")
    assert press("previous") == "Playing “one.wav”."
    players.running()[0].send("Pause")
    wait_for(lambda: players.running()[0].status == "Paused")
    assert "moved on" in do("undo").reply
    assert press("stop") == "Playback stopped."
    assert "lost its place" in do("undo").reply


def test_a_player_that_is_quitting_has_stopped(session_bus, start):
    """It still has its name on the bus, but no longer its object."""
    service = f"{players.MPRIS}.leaving"
    program = f"""
from gi.repository import Gio, GLib
Gio.bus_own_name(Gio.BusType.SESSION, {service!r}, 0, None, None, None)
GLib.MainLoop().run()
"""
    start(sys.executable, "-c", program)
    wait_for(lambda: service in bus.services("SESSION"))
    assert players.look_at(service).status == "Stopped"
