"""How soon a reply is heard, beside starting Piper on it; then how soon a key silences it.

Both are timed at a real sound server's null sink. An argument names another Piper to use.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from threading import Thread

import numpy as np
from _desktop import COMMAND, desktop, running, wait_for
from _timing import duration, report
from _voice import sound_server, speech
from Xlib import XK, X

from pomelo_assistant import settings_file
from pomelo_assistant.audio.speaking.speaker import Speaker

PIPER = sys.argv[1] if sys.argv[1:] else str(speech.PIPER)
REST = (
    " Blue light is scattered far more than red. That is why it seems to come from everywhere."
    " At sunset the light travels further, so the red is what is left."
)
REPLIES = {
    "a short opening": "The air scatters sunlight." + REST,
    "a long opening": "Sunlight holds every colour, and the tiny molecules of the air scatter"
    " some of those colours in all directions on the way down." + REST,
}
ROUNDS = 3


class Ear:
    """Notes when sound reaches the null sink."""

    def __init__(self) -> None:
        self.heard: list[float] = []
        command = "parec -d nul.monitor --latency-msec=5 --rate=16000 --channels=1 --format=s16le"
        self._recorder = subprocess.Popen(command.split(), stdout=subprocess.PIPE)
        self._recorder.stdout.read(160)
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        while len(block := self._recorder.stdout.read(160)) == 160:
            if np.frombuffer(block, "<i2").max() > 20:
                self.heard.append(time.monotonic())

    def until_sound(self, begin: Callable[[], object]) -> float:
        self.await_silence()
        self.heard, start = [], time.monotonic()
        begin()
        wait_for(lambda: self.heard)
        return self.heard[0] - start

    def until_silence(self, cut: Callable[[], object]) -> float:
        """Cuts in the middle of a word, as a pause would flatter it."""
        wait_for(lambda: self.heard[9:] and time.monotonic() - self.heard[-10] < 0.06, 0.002)
        start = time.monotonic()
        cut()
        self.await_silence()
        return self.heard[-1] - start

    def await_silence(self) -> None:
        wait_for(lambda: not self.heard or time.monotonic() - self.heard[-1] > 0.4)

    def close(self) -> None:
        self._recorder.terminate()


def piper_started_now(ear: Ear, text: str) -> float:
    """At its best: its raw sound is piped to the player, a sentence at a time."""
    command = (PIPER, "--model", speech.VOICE, "--output_raw")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    player = "paplay --raw --rate=22050 --channels=1 --format=s16le --latency-msec=80"
    started = []

    def begin() -> None:
        started.append(piper := subprocess.Popen(command, **pipes))
        started.append(subprocess.Popen(player.split(), stdin=piper.stdout))
        piper.stdin.write(f"{text}\n".encode())
        piper.stdin.close()

    seconds = ear.until_sound(begin)
    for process in started:
        process.kill()
        process.wait()
    return seconds


def ours(ear: Ear, speaker: Speaker, text: str) -> float:
    """With the whole text at once, so the model's own pace adds nothing to the ratio."""
    ended = []
    seconds = ear.until_sound(lambda: speaker.say(text, "en", ended.append))
    speaker.stop()
    wait_for(lambda: ended)
    return seconds


def first_sound(ear: Ear) -> None:
    with closing(Speaker()) as speaker:
        ours(ear, speaker, "Ready.")  # loaded, as it is while the user types
        for name, text in REPLIES.items():
            rounds = [
                (ours(ear, speaker, text), piper_started_now(ear, text)) for _ in range(ROUNDS)
            ]
            mine, theirs = map(statistics.median, zip(*rounds, strict=True))
            report(f"first sound of four sentences, {name}", mine, "starting Piper", theirs, 2)


def stopping(ear: Ear, screen) -> None:
    def press_escape() -> None:
        for kind in (X.KeyPress, X.KeyRelease):
            screen.display.xtest_fake_input(kind, screen.display.keysym_to_keycode(XK.XK_Escape))
        screen.display.sync()

    seconds = []
    with running(COMMAND, "what can you do"):
        for _ in range(ROUNDS + 1):
            ear.until_sound(lambda: seconds and subprocess.run([COMMAND, "what can you do"]))
            seconds.append(ear.until_silence(press_escape))
    verdict = "met" if max(seconds) < 0.1 else "MISSED"
    print(
        f"from Esc in the bubble to silence: {duration(statistics.median(seconds))}, "
        f"at worst {duration(max(seconds))} (target 100 ms, {verdict})"
    )


def main() -> None:
    with desktop() as (screen, _server), sound_server(), closing(Ear()) as ear:
        os.environ["LANGUAGE"] = "en"
        for key, value in {"speak": "1", "piper": PIPER, "wander": "0"}.items():
            settings_file.write(f"assistant.{key}", value)
        speech.install_voice()
        first_sound(ear)
        stopping(ear, screen)


main()
