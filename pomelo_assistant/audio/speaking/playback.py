"""Sounds one phrase, and cuts it short the moment that it is told to."""

import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from pomelo_assistant.audio import own_voice, players
from pomelo_assistant.audio.speaking.sound import Sound
from pomelo_assistant.audio.speaking.stop import Stop
from pomelo_assistant.desktop import commands
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.own_command import tied
from pomelo_assistant.storage import memory_file

LOOK_SECONDS = 0.02  # between looks at whether the player has ended; a stop doesn't wait for one
GRACE_SECONDS = 10  # past the sound's own length, before a player counts as stuck


class Clip(NamedTuple):
    """A phrase that is ready to be heard."""

    players: Sequence[Sequence[str]]  # tried in order
    content: bytes  # their standard input
    mouth: str
    hush: Sequence[str] = ()  # run to stop it, where killing the player isn't enough

    @classmethod
    def of(cls, sound: Sound) -> "Clip":
        if not (installed := players.installed()):
            raise commands.not_installed("paplay", "pulseaudio-utils")
        return cls(installed, sound.wav(), sound.mouth())


def play(clip: Clip, stopped: Stop) -> None:
    with own_voice.sounding():
        if not any(_play_with(player, clip, stopped) for player in clip.players):
            raise Failure(_("I can't be heard: no sound server or sound card would play my voice."))


def _play_with(command: Sequence[str], clip: Clip, stopped: Stop) -> bool:
    seconds = len(clip.mouth) * own_voice.MOUTH_SECONDS + GRACE_SECONDS
    with memory_file() as memory:
        memory.write(clip.content)
        memory.seek(0)
        quiet = subprocess.DEVNULL
        player = subprocess.Popen(tied(*command), stdin=memory, stdout=quiet, stderr=quiet)
    stopped.player = player
    try:
        for _look in range(round(seconds / LOOK_SECONDS)):
            if stopped.wait(LOOK_SECONDS) or player.poll() is not None:
                return stopped.is_set() or player.returncode == 0
        raise commands.no_answer(command[0], round(seconds))
    finally:
        player.kill()
        if player.wait() < 0 and clip.hush:
            commands.run(*clip.hush, package="speech-dispatcher")
