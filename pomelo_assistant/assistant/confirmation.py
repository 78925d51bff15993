"""Asking in a window of another process, `--confirm`, where only a `y` on fd 3 is a yes."""

import json
import os
import select
import signal
import time
from base64 import b64encode
from dataclasses import asdict
from threading import Event

from pomelo_assistant.i18n import language
from pomelo_assistant.own_command import OWN_COMMAND
from pomelo_assistant.prompting import CONFIRM_SECONDS
from pomelo_assistant.storage import memory_file
from pomelo_assistant.tools.outcome import Question

ANSWER_FD = 3
GRACE_SECONDS = 15  # for the window to appear; it keeps the time itself


def confirm_in_window(question: Question, cancelled: Event, dark: bool, scale: float) -> bool:
    request = asdict(question) | {"language": language(), "dark": dark, "scale": scale}
    request["picture"] = b64encode(question.picture).decode()
    reader, writer = os.pipe()
    try:
        process = _spawn(json.dumps(request).encode(), writer)
    finally:
        os.close(writer)
    try:
        deadline = time.monotonic() + CONFIRM_SECONDS + GRACE_SECONDS
        while time.monotonic() < deadline and not cancelled.is_set():
            if select.select([reader], [], [], 0.05)[0]:
                return os.read(reader, 1) == b"y"
        return False
    finally:
        os.close(reader)
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)


def _spawn(request: bytes, answer: int) -> int:
    """The question goes in on standard input: arguments are public, and limited in size."""
    with memory_file() as memory:
        memory.write(request)
        memory.seek(0)
        files = [
            (os.POSIX_SPAWN_DUP2, memory.fileno(), 0),
            (os.POSIX_SPAWN_DUP2, answer, ANSWER_FD),
        ]
        command = [*OWN_COMMAND, "--confirm"]
        return os.posix_spawn(command[0], command, os.environ, file_actions=files)
