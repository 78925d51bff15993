"""The llama-server process: how it is started, and how it is tied to its parent."""

import ctypes
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

from pomelo_assistant import places
from pomelo_assistant.model import client, diagnosis
from pomelo_assistant.model.waiting import Patience

FLAGS = (
    *("--ctx-size", "3072"),
    *("--parallel", "1"),
    *("--cache-ram", "0"),
    *("--batch-size", "256"),  # a cancel is noticed between batches
    *("--reasoning", "off"),
    "--no-webui",
    "--offline",
)
NICENESS = 5
PR_SET_PDEATHSIG = 1


@contextmanager
def running(
    program: Path, model: Path, *flags: str, in_use: Event | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    """Starts the server, and ends it afterwards. If it ends first, the log says how.

    Set `in_use` before it is sent anything of the user's.
    """
    socket = places.model_socket()
    socket.unlink(missing_ok=True)  # the server won't replace a stale one
    diagnosis.new_log().close()
    process = subprocess.Popen(
        [program, "--model", model, "--host", socket.name, *FLAGS, *flags],
        cwd=socket.parent,  # --host would split a full path at its commas
        env=_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        umask=0o077,
        process_group=0,
        preexec_fn=partial(_subordinate, os.getpid()),
    )
    clerk = Thread(target=diagnosis.record, args=(process.stdout, in_use or Event()), daemon=True)
    clerk.start()
    try:
        yield process
    except client.Gone:
        with suppress(subprocess.TimeoutExpired):
            status = process.wait(1)
            clerk.join(1)
            diagnosis.note_exit(status)
        raise
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # it has nothing to save
        # Not `process.wait`: a signal that ends us inside `poll` leaves its lock held for ever.
        with suppress(ChildProcessError):
            process.returncode = os.waitstatus_to_exitcode(os.waitpid(process.pid, 0)[1])
        socket.unlink(missing_ok=True)


def wait_until_loaded(process: "subprocess.Popen[bytes]") -> None:
    patience = Patience()
    patience.wait_until(lambda: process.poll() is not None or client.is_healthy(patience))
    if process.returncode is not None:
        raise client.Gone


def _environment() -> dict[str, str]:
    """Without what the user set for their own llama.cpp, such as a key or its shell tools."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("LLAMA_") or name == "LLAMA_ARG_THREADS"
    }
    return {**kept, "XDG_CONFIG_HOME": str(places.cache())}


def _subordinate(parent: int) -> None:
    """Runs in the child: it dies with us, and yields the processor and memory to the user.

    Not by `own_command.tied`, which would hand a server that is no program to the shell.
    """
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)
    os.nice(max(0, NICENESS - os.nice(0)))
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("800")
