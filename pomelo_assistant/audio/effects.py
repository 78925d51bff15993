"""Plays Pomi's sound effects, straight from memory."""

import os
import shutil
import wave
from array import array

from pomelo_assistant import settings
from pomelo_assistant.audio.synthesis import RATE, TUNES, synthesize

EVENTS = tuple(TUNES)
PLAYERS = (("paplay",), ("pw-play",), ("aplay", "-q"))


def play(event: str) -> None:
    """Returns at once; the caller reaps the player. With no player there is only silence."""
    if settings.SOUND_EFFECTS.get() and settings.VOLUME.get() and not settings.DO_NOT_DISTURB.get():
        _start(synthesize(event, settings.TIMBRE.get(), settings.VOLUME.get()))


def _start(samples: "array[int]") -> None:
    player = next((command for command in PLAYERS if shutil.which(command[0])), None)
    if player is None:
        return
    with os.fdopen(os.memfd_create("pomi.wav"), "w+b") as memory:
        with wave.open(memory, "wb") as sound:
            sound.setparams((1, 2, RATE, len(samples), "NONE", ""))
            sound.writeframes(samples)
        memory.flush()
        files = [
            (os.POSIX_SPAWN_DUP2, memory.fileno(), 0),
            *((os.POSIX_SPAWN_OPEN, output, os.devnull, os.O_WRONLY, 0) for output in (1, 2)),
        ]
        os.posix_spawnp(player[0], [*player, "/dev/stdin"], os.environ, file_actions=files)
