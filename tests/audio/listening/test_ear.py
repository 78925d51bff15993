"""The process that listens, on a real sound server."""

import os
import select
import signal

import pytest
from support.listening import open_microphones, spoken
from support.pet import configure
from support.processes import wait_for
from support.services import output
from support.speech import descendants, is_running

from pomelo_assistant.audio.listening.process import FINISH, LISTEN, Process

COMMAND = "Set the volume to thirty percent."


class Ear:
    def __init__(self):
        given, self._orders = os.pipe()
        self.process = Process("ear", given)
        self.events = []
        os.close(given)

    def order(self, order):
        os.write(self._orders, order)

    def next(self, kind):
        """Its value. Events up to it are forgotten."""
        while kind not in (kinds := [event[0] for event in self.events]):
            assert "failed" not in kinds, self.events[-1]
            assert select.select([self.process], [], [], 100)[0]
            self.events += self.process.events()
        del self.events[: kinds.index(kind)]
        return self.events.pop(0)[1]

    def open(self):
        self.order(LISTEN)
        self.next("level")


@pytest.fixture
def ear(home):
    ear = Ear()
    yield ear
    ear.process.stop()


def test_it_stays_loaded_and_leaves_no_recording(sherpa, null_sink, ear, home):
    said = {spoken(COMMAND): "volume to 30", spoken("Turn off Bluetooth."): "off Bluetooth"}
    before = set(home.parent.rglob("*"))
    for recording, words in said.items():
        ear.open()
        null_sink.play(recording)
        assert words in ear.next("heard")
        wait_for(lambda: not open_microphones())
    assert not descendants(ear.process.id)
    assert not [file for file in set(home.parent.rglob("*")) - before if file.stat().st_size > 4096]
    held = [str(link.readlink()) for link in (home / f"/proc/{ear.process.id}/fd").iterdir()]
    assert not [name for name in held if name.startswith("socket:")]


def test_whisper_is_loading_while_we_talk_and_dies_with_the_ear(whisper, null_sink, ear):
    ear.open()
    wait_for(lambda: "whisper-cli" in str(descendants(ear.process.id)))
    children = descendants(ear.process.id)
    assert len(children) == 2
    os.kill(ear.process.id, signal.SIGKILL)
    assert "The recogniser failed" in ear.next("failed")
    wait_for(lambda: not any(map(is_running, children)))


def test_whisper_hears_through_the_sound_server(whisper, null_sink, ear):
    configure(assistant_spoken_language="en_GB")
    command = spoken(COMMAND)
    ear.open()
    null_sink.play(command)
    assert "volume to 30" in ear.next("heard")


def test_it_can_be_told_to_finish(sherpa, null_sink, ear):
    ear.open()
    ear.order(FINISH)
    ear.next("closed")
    assert ear.next("heard") == ""


def test_it_follows_the_users_choice_of_input(sherpa, null_sink, ear):
    ear.open()
    output("pactl", "load-module", "module-null-source", "source_name=headset")
    output("pactl", "set-default-source", "headset")
    headset = output("pactl", "list", "short", "sources").partition("\theadset")[0].split()[-1]
    wait_for(lambda: output("pactl", "list", "short", "source-outputs").split()[1] == headset)


def test_no_sound_server(sherpa, ear):
    ear.order(LISTEN)
    assert "sound server isn't running" in ear.next("failed")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("set-source-mute nul.monitor 1", "The microphone is muted."),
        ("unload-module module-null-sink", "I can't find a microphone."),
    ],
)
def test_no_microphone(sherpa, null_sink, ear, change, cause):
    output("pactl", *change.split())
    ear.order(LISTEN)
    assert ear.next("failed") == cause


def test_the_speakers_are_not_taken_for_a_microphone(sherpa, null_sink, ear):
    output("pactl", "load-module", "module-null-sink", "sink_name=alsa_output.hdmi")
    output("pactl", "set-default-source", "alsa_output.hdmi.monitor")
    ear.order(LISTEN)
    assert ear.next("failed") == "I can't find a microphone."


def test_the_sound_server_goes_away(sherpa, null_sink, ear):
    ear.open()
    null_sink.process.kill()
    assert "No sound is coming" in ear.next("failed")
