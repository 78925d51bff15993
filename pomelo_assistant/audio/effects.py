"""Plays Pomi's sound effects, straight from memory."""

import os

from pomelo_assistant import settings
from pomelo_assistant.audio import players
from pomelo_assistant.audio.synthesis import RATE, TUNES, synthesize
from pomelo_assistant.storage import memory_file

EVENTS = tuple(TUNES)


def play(event: str) -> int | None:
    """Returns at once, with the player's process for the caller to reap, or None for silence."""
    player = next(iter(players.installed()), None)
    if player is None or not settings.SOUND_EFFECTS.get() or players.do_not_disturb():
        return None
    samples = synthesize(event, settings.TIMBRE.get(), settings.VOLUME.get())
    with memory_file() as memory:
        memory.write(players.as_wav(samples.tobytes(), RATE))
        memory.flush()
        files = [
            (os.POSIX_SPAWN_DUP2, memory.fileno(), 0),
            *((os.POSIX_SPAWN_OPEN, output, os.devnull, os.O_WRONLY, 0) for output in (1, 2)),
        ]
        return os.posix_spawnp(player[0], player, os.environ, file_actions=files)
