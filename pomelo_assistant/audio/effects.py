"""Plays Pomi's sound effects, straight from memory."""

import os
import shutil
import wave
from contextlib import suppress

from pomelo_assistant import settings
from pomelo_assistant.audio.synthesis import RATE, TUNES, synthesize
from pomelo_assistant.desktop import modes
from pomelo_assistant.failure import Failure
from pomelo_assistant.storage import memory_file

EVENTS = tuple(TUNES)
PLAYERS = (("paplay",), ("pw-play",), ("aplay", "-q"))


def play(event: str) -> int | None:
    """Returns at once, with the player's process for the caller to reap, or None for silence."""
    player = next((command for command in PLAYERS if shutil.which(command[0])), None)
    if player is None or not settings.SOUND_EFFECTS.get() or _do_not_disturb():
        return None
    samples = synthesize(event, settings.TIMBRE.get(), settings.VOLUME.get())
    with memory_file() as memory:
        with wave.open(memory, "wb") as sound:
            sound.setparams((1, 2, RATE, len(samples), "NONE", ""))
            sound.writeframes(samples)
        memory.flush()
        files = [
            (os.POSIX_SPAWN_DUP2, memory.fileno(), 0),
            *((os.POSIX_SPAWN_OPEN, output, os.devnull, os.O_WRONLY, 0) for output in (1, 2)),
        ]
        return os.posix_spawnp(player[0], [*player, "/dev/stdin"], os.environ, file_actions=files)


def _do_not_disturb() -> bool:
    if settings.DO_NOT_DISTURB.get():
        return True
    with suppress(Failure, OSError):  # not every desktop has one
        switch = modes.do_not_disturb()
        return switch.is_on(switch.read())
    return False
