"""What the effects and the voice share: the programs that play a WAV file, and when to be quiet."""

import shutil
import wave
from contextlib import suppress
from io import BytesIO

from pomelo_assistant import settings
from pomelo_assistant.desktop import modes
from pomelo_assistant.failure import Failure

# Each reads its standard input. A short buffer starts and stops at once, in step with the mouth.
PLAYERS = (
    ("paplay", "--latency-msec=80", "/dev/stdin"),
    ("pw-play", "--latency=40ms", "/dev/stdin"),
    ("aplay", "-q", "--buffer-time=80000", "/dev/stdin"),
)


def installed() -> list[tuple[str, ...]]:
    return [command for command in PLAYERS if shutil.which(command[0])]


def as_wav(samples: bytes, rate: int) -> bytes:
    """`samples` are 16-bit and mono."""
    with wave.open(file := BytesIO(), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()


def gain(volume: int) -> float:
    """The volume goes into the samples, so it is the same through every player."""
    return (volume / 100) ** 2  # loudness is heard about so


def do_not_disturb() -> bool:
    if settings.DO_NOT_DISTURB.get():
        return True
    with suppress(Failure, OSError):  # not every desktop has one
        switch = modes.do_not_disturb()
        return switch.is_on(switch.read())
    return False
