"""For breaking things: a crash at a chosen step, a disk that fills, and Pomi's own processes."""

import ctypes
import os
import random
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from pomelo_assistant.storage import DRAFT
from support.processes import wait_for

# For longer campaigns by hand.
SEED = int(os.environ.get("FAULTS_SEED", "1"))
ROUNDS = int(os.environ.get("FAULTS_ROUNDS", "1"))

PR_SET_CHILD_SUBREAPER = 36
PAGE = os.sysconf("SC_PAGESIZE")
# The built-in functions and methods that can change what is on a disk.
CHANGING = {
    *("open", "write", "truncate", "fsync"),
    *("mkdir", "rmdir", "link", "symlink", "unlink", "rename", "replace", "chmod", "utime"),
}


def killed_at(step, work):
    """Does `work` in a child that gets SIGKILL before that step. False if it had fewer steps."""
    steps = count()

    def watch(_frame, event, function):
        if event == "c_call" and function.__name__ in CHANGING:
            is_text = isinstance(function.__self__, str | bytes)
            if not is_text and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

    def victim():
        sys.setprofile(watch)
        work()
        return 0

    def undertaker():
        """Also waits for what the victim had started, such as a sweeper."""
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
        status = _in_child(victim)
        with suppress(ChildProcessError):
            while True:
                os.wait()
        return abs(status)

    status = _in_child(undertaker)
    assert status in (0, signal.SIGKILL)
    return status != 0


def _in_child(work):
    status = 1
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        status = work()
    finally:
        os._exit(status)


def drafts(top):
    return list(top.rglob(f"{DRAFT}*"))


class Disk:
    def __init__(self, top):
        self.top = top
        self._ballast = top / ".ballast"

    def fill(self, spare_pages=0):
        self.empty()
        with self._ballast.open("wb") as ballast:
            size = (os.statvfs(self.top).f_bavail - spare_pages) * PAGE
            os.posix_fallocate(ballast.fileno(), 0, size)

    def empty(self):
        self._ballast.unlink(missing_ok=True)


@pytest.fixture
def small_disk():
    """Makes a folder of the test's a real file system of 8 MB."""
    mounted = []

    def small_disk(top):
        mount = ["mount", "-t", "tmpfs", "-o", "size=8m,mode=700", "small", top]
        if subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("needs the right to mount")
        mounted.append(top)
        return Disk(top)

    yield small_disk
    for top in mounted:
        subprocess.run(["umount", "--lazy", top], check=True)


class Family:
    """What the test starts from now on, and all that comes of it, even in a new session."""

    def __init__(self, monkeypatch):
        name = os.urandom(8).hex()
        monkeypatch.setenv("TEST_FAMILY", name)
        self._mark = f"TEST_FAMILY={name}".encode()
        self.random = random.Random(SEED)

    def alive(self, words=""):
        """By process id, the command lines that have `words`."""
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if self._mark in (process / "environ").read_bytes():
                    line = os.fsdecode((process / "cmdline").read_bytes()).replace("\0", " ")
                    found[int(process.name)] = line
        return {id: line for id, line in found.items() if words in line}

    def kill(self, words=""):
        """Returns once they have gone: true if there were any."""
        for id in (victims := self.alive(words)):
            with suppress(ProcessLookupError):
                os.kill(id, signal.SIGKILL)
        wait_for(lambda: not victims.keys() & self.alive().keys())
        return bool(victims)

    def left_behind(self):
        with suppress(AssertionError):
            wait_for(lambda: not self.alive())
        return self.alive()
