"""Recording through the sound server, into a pipe and nowhere else."""

import fcntl
import os
import select
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pomelo_assistant.audio import own_voice
from pomelo_assistant.audio.listening import FRAME, RATE, SECOND
from pomelo_assistant.desktop import sound
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.own_command import tied

BACKLOG = 1 << 20  # bytes: 16 seconds, which wait in the pipe while an engine loads
STALLED_SECONDS = 5


@contextmanager
def recording(latency: float, echo: float) -> Iterator[Iterator[bytes]]:
    """Frames, which come every `latency` seconds. Pomi's own voice and its `echo` are silenced."""
    sound.microphone()  # only checked: a stream that names no input follows the user's choice
    command = tied(
        "parec",
        *("--raw", "--format=float32le", "--channels=1", f"--rate={RATE}"),
        f"--latency-msec={round(latency * 1000)}",
        "--client-name=Pomi",
    )
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as recorder:
        try:
            assert recorder.stdout
            with suppress(PermissionError):  # where pipes are limited
                fcntl.fcntl(recorder.stdout, fcntl.F_SETPIPE_SZ, BACKLOG)
            yield _frames(recorder.stdout.fileno(), echo)
        finally:
            recorder.kill()


def _frames(pipe: int, echo: float) -> Iterator[bytes]:
    unread = bytearray()
    while select.select([pipe], [], [], STALLED_SECONDS)[0] and (data := os.read(pipe, BACKLOG)):
        unread += data
        read_at = time.monotonic()
        while len(unread) >= FRAME:
            age = time.monotonic() - read_at + len(unread) / SECOND
            yield bytes(FRAME if own_voice.is_sounding(within=echo + age) else unread[:FRAME])
            del unread[:FRAME]
    raise Failure(_("No sound is coming from the microphone any more."))
