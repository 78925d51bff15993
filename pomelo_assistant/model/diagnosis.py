"""Why the server stopped. It is read from the log, so each process words it in its own language."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import BinaryIO

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _

OURS = "supervisor: "
LONGEST_LOG = 256 * 1024  # characters; the runtime folder is memory
NO_MEMORY = "failed to allocate|unable to allocate|out of memory|bad_alloc|cannot allocate memory"
FATAL = rf"{NO_MEMORY}|^\S+:\d+: GGML_ASSERT\(.*\) failed$"
CAUSES = (
    (
        NO_MEMORY,
        N_("There isn't enough memory for the model. Close some programs, or use a smaller model."),
    ),
    (
        rf"{OURS}signal 9\b",
        N_("The model server was killed, most likely because memory ran out."),
    ),
    (
        r"error while loading shared libraries.*|version .GLIBC.* not found|invalid argument: --.*",
        N_("The model server can't run on this system: {detail}"),
    ),
    (
        r"(error loading|failed to load) model",
        N_("The model file is damaged, or isn't one that this server can load. See {log}."),
    ),
    (  # on a busy machine, llama-server often exits before its logger has printed why
        rf"(?<={OURS})exit status 1\b",
        N_("The model server gave up ({detail}). Perhaps the model file is damaged. See {log}."),
    ),
    (
        rf"(?<={OURS})(signal|exit status) \d+",
        N_("The model server crashed ({detail}). See {log}."),
    ),
    (rf"(?<={OURS}).+", N_("The model server couldn't start: {detail}")),
)


def log_file() -> Path:
    return places.runtime() / "pomelo-assistant-model.log"


def new_log() -> BinaryIO:
    log = log_file().open("ab")  # the supervisor's own errors go to it too
    log.truncate(0)
    return log


def record(output: Iterable[bytes], in_use: Event) -> None:
    """Logs what the server prints. Its errors quote requests, so once `in_use`, only causes."""
    room = LONGEST_LOG
    for line in output:
        text = line.decode(errors="replace")
        if in_use.is_set():
            found = re.search(FATAL, text, re.IGNORECASE)
            text = f"{found[0]}\n" if found else ""
        if text and (room := room - len(text)) > 0:
            _append(text)


def note(cause: object) -> None:
    _append(f"\n{OURS}{cause}\n")


def _append(text: str) -> None:
    with suppress(OSError), log_file().open("a", encoding="utf-8", errors="replace") as log:
        log.write(text)


def note_exit(status: int) -> None:
    note(f"signal {-status}" if status < 0 else f"exit status {status}")


def failure() -> Failure:
    with suppress(OSError):
        ending = log_file().read_text(encoding="utf-8", errors="replace")[-4000:]
        for pattern, message in CAUSES:
            if OURS in ending and (found := re.search(pattern, ending, re.IGNORECASE)):
                return Failure(_(message).format(detail=found[0], log=log_file()))
    message = _("The model server stopped; {log} may say why. Ask again and I'll restart it.")
    return Failure(message.format(log=log_file()))
