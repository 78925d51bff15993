"""Starting one of this package's processes, and the events that it tells. The pet uses it too."""

import json
import os
import signal
from contextlib import suppress
from typing import Any, Literal

from pomelo_assistant.audio.engine_programs import environment
from pomelo_assistant.desktop.commands import Failed
from pomelo_assistant.i18n import _
from pomelo_assistant.own_command import ERRORS, INPUT, OUTPUT, OWN_COMMAND, spawn, tied
from pomelo_assistant.storage import memory_file

Job = Literal["ear", "wake_word", "transcription"]  # the modules that have a `main`
Kind = Literal["opened", "level", "closed", "heard", "woken", "lacking", "failed"]
Event = tuple[Kind, Any]

LISTEN, FINISH = b"l", b"f"  # the orders that the ear takes


def tell(kind: Kind, value: object = None) -> None:
    print(json.dumps([kind, value]), flush=True)


class Process:
    """It dies with the thread that starts it, and its own children die with it."""

    def __init__(self, job: Job, given: int) -> None:
        """`given` is the descriptor that becomes its input."""
        command = tied(*OWN_COMMAND[:-1], __package__, job)
        self._events, output = os.pipe()
        self._complaints = memory_file()
        self._unread = b""
        files = {INPUT: given, OUTPUT: output, ERRORS: self._complaints.fileno()}
        try:
            self.id = spawn(command, files, environment(), setpgroup=0)
        finally:
            os.close(output)

    def fileno(self) -> int:
        return self._events

    def events(self) -> list[Event]:
        """Waits for some. Once the process has ended there is always a `failed`."""
        if not (data := os.read(self._events, 65536)):
            self._complaints.seek(0)
            last = self._complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            cause = last[-300:] or _("it stopped without a word")
            return [("failed", str(Failed(_("The recogniser"), cause)))]
        *lines, self._unread = (self._unread + data).split(b"\n")
        return [tuple(json.loads(line)) for line in lines]

    def stop(self) -> None:
        with suppress(ProcessLookupError, ChildProcessError):  # the pet reaps all of its children
            os.killpg(self.id, signal.SIGKILL)
            os.waitpid(self.id, 0)
        os.close(self._events)
        self._complaints.close()
