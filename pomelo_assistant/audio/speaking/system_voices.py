"""The voices that a system may already have, for when Piper has none for a language."""

import subprocess
from contextlib import suppress

from pomelo_assistant import settings
from pomelo_assistant.audio.own_voice import MOUTH_SECONDS
from pomelo_assistant.audio.speaking.choice import BEYOND_ESPEAK
from pomelo_assistant.audio.speaking.playback import Clip
from pomelo_assistant.audio.speaking.sound import Manner, Sound
from pomelo_assistant.desktop import commands
from pomelo_assistant.failure import Failure
from pomelo_assistant.own_command import tied

WORDS_A_MINUTE = 175  # espeak-ng's usual pace
BYTES_A_SECOND = 14  # of text, roughly, at that pace


class Espeak:
    def __init__(self, language: str, manner: Manner) -> None:
        self._language, self._manner = language, manner

    def make(self, words: str) -> Sound:
        pace = str(round(WORDS_A_MINUTE / self._manner.stretch))
        command = tied("espeak-ng", "-v", self._language, "-s", pace, "-b", "1", "--stdout")
        try:
            done = subprocess.run(
                command, input=words.encode(), capture_output=True, timeout=commands.SECONDS
            )
        except subprocess.TimeoutExpired:
            raise commands.no_answer("espeak-ng", commands.SECONDS) from None
        if done.returncode:
            raise commands.Failed("espeak-ng", commands.last_words(done))
        return Sound.of(done.stdout, self._manner)


class Dispatcher:
    """Speech Dispatcher plays the sound itself, so there is none to save or to measure."""

    def __init__(self, language: str, manner: Manner, module: str) -> None:
        self._manner = manner
        self._voice = ["--language", language, *(["--output-module", module] if module else [])]

    @classmethod
    def find(cls, language: str, manner: Manner) -> "Dispatcher | None":
        with suppress(Failure):
            modules = [name for name in _listed("--list-output-modules") if name != "dummy"]
            if language not in BEYOND_ESPEAK:
                return cls(language, manner, "") if modules else None  # the user's own choice
            for module in modules:
                if "espeak" not in module and _speaks(module, language):
                    return cls(language, manner, module)
        return None

    def clip(self, words: str) -> Clip:
        manner = self._manner
        levels = {  # each from -100 to 100
            "--pitch": 250 * (manner.pitch - 1),
            "--rate": 120 * (1 - manner.length),
            "--volume": 2 * settings.VOLUME.get() - 100,
        }
        flags = [f"{flag}={level:.0f}" for flag, level in levels.items()]
        line = f" {words}\n".encode()  # without the space, "!-!" would begin a command
        beats = round(len(line) / BYTES_A_SECOND * manner.length / MOUTH_SECONDS / 4) + 1
        command = ["spd-say", "--wait", "--pipe-mode", *self._voice, *flags]
        return Clip([command], line, "1210" * beats, hush=["spd-say", "--stop"])


def _speaks(module: str, language: str) -> bool:
    voices = _listed("--output-module", module, "--list-synthesis-voices")
    spoken = {voice.split()[-2].partition("-")[0] for voice in voices if len(voice.split()) > 2}
    return language in spoken or (language == "zh" and "cmn" in spoken)


def _listed(*flags: str) -> list[str]:
    """Without the heading."""
    return commands.run("spd-say", *flags, package="speech-dispatcher").splitlines()[1:]
