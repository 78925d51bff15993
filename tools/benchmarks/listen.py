"""From the end of speech to the volume's change, through a real sound server.

Ours starts with the microphone, so it loads while the command is spoken. The baseline is the
engine's own program, started on the recording once the same wait has shown the sentence is over.
sherpa-onnx runs whisper-tiny in SenseVoice's place: see tools/stand_ins/sensevoice.py.
"""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

import numpy as np
from _desktop import new_user
from _timing import duration, report
from _voice import listening, sound_server

from pomelo_assistant import settings
from pomelo_assistant.assistant.conversation import Conversation
from pomelo_assistant.audio.listening import parts
from pomelo_assistant.audio.listening.process import LISTEN, Process
from pomelo_assistant.text.transcript import spoken_words

COMMANDS = ("Volume thirty.", "Could you please set the volume to thirty percent?")
ROUNDS = 3


def output(*command: object) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def with_sherpa(recording: Path) -> str:
    model = listening.MODELS["sensevoice"]
    flags = (f"--sense-voice-model={model}", f"--tokens={model.with_name('tokens.txt')}")
    more = ("--sense-voice-use-itn=true", f"--num-threads={parts.threads()}")
    return json.loads(output(listening.SHERPA_PROGRAM, *flags, *more, recording))["text"]


def with_whisper(recording: Path) -> str:
    flags = f"-bs 1 -nf -ac 512 -t {parts.threads()}".split()
    return output(listening.WHISPER, "-m", listening.WHISPER_MODEL, "-f", recording, *flags)


def one_round(recording: Path, start_then, conversation: Conversation) -> tuple[float, ...]:
    """Seconds to be sure of the end, and from then to the action: ours and the baseline's."""

    def act(words: str) -> None:
        turn = conversation.answer(conversation.meant(words), lambda _part: None, heard=True)
        assert turn.ok and turn.done[0].call.args == {"level": 30}, words

    def until(wanted: str):
        while True:
            while not events:
                events.extend(ear.events())
            kind, value = events.pop(0)
            assert kind != "failed", value
            if kind == wanted:
                return value

    (given, orders), events = os.pipe(), []
    ear = Process("ear", given)
    os.write(orders, LISTEN)
    until("opened")
    output("paplay", "--latency-msec=20", recording)
    last_sound = time.perf_counter()
    until("closed")
    ended = time.perf_counter()
    act(until("heard"))
    ours = time.perf_counter() - ended
    ear.stop()
    start = time.perf_counter()
    act(spoken_words(start_then(recording)))
    return ended - last_sound, ours, time.perf_counter() - start


def compare(name: str, recording: Path, start_then, rounds: int) -> None:
    conversation = Conversation(lambda _question: False)
    conversation.warm_up()
    times = [one_round(recording, start_then, conversation) for _round in range(rounds)]
    wait, ours, theirs = map(statistics.median, zip(*times, strict=True))
    report(f"{name}, end of speech to action", ours, "started then", theirs, 2)
    print(
        f"  from the last sound, so with the {duration(wait)} that both wait: "
        f"{duration(wait + ours)} against {duration(wait + theirs)}, "
        f"{(wait + theirs) / (wait + ours):.1f}x"
    )


def main() -> None:
    sounds = [listening.samples_of(command) for command in COMMANDS]
    with new_user() as home, sound_server():
        listening.install_parts()
        for sound in sounds:
            audible = sound[: np.flatnonzero(abs(sound) > 0.005)[-1]]
            recording = listening.save(audible, home / "command.wav")
            name = f"sherpa-onnx, {len(audible) / listening.RATE:.1f} s of speech"
            compare(name, recording, with_sherpa, ROUNDS)
        if listening.WHISPER.exists():
            settings.WHISPER.set(str(listening.WHISPER))
            settings.WHISPER_MODEL.set(str(listening.WHISPER_MODEL))
            settings.SPOKEN_LANGUAGE.set("en")
            compare("whisper.cpp", recording, with_whisper, 1)


if __name__ == "__main__":
    main()
