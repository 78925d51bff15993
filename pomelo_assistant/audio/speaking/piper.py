"""Piper, kept running: a line in, a WAV file out.

This suits both the pinned C++ program and the Python one. Raw output would mark no phrase's end,
and the Python one speaks any flag that it doesn't know, so only three flags are given.
"""

import os
import re
import select
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.audio import engine_programs
from pomelo_assistant.audio.speaking.sound import Manner, Sound
from pomelo_assistant.desktop import commands
from pomelo_assistant.own_command import tied
from pomelo_assistant.storage import new_draft
from pomelo_assistant.text.opencc import convert
from pomelo_assistant.text.script import language_of

NAMED = b".wav\n"  # each prints the file's name, the C++ one just before the file is whole
LOOK_SECONDS = 0.005
SECONDS = 60  # for loading and one phrase, on a busy Raspberry Pi


class Piper:
    def __init__(self, program: Path, voice: Path, manner: Manner, language: str) -> None:
        """The calling thread must outlive it."""
        self._language, self._manner = language, manner
        self._folder = new_draft(places.runtime())
        self._folder.mkdir(mode=0o700)
        flags = ("--output_dir", str(self._folder), "--length_scale", f"{manner.stretch:.3f}")
        self._process = subprocess.Popen(
            tied(str(program), "--model", str(voice), *flags),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=engine_programs.environment(),
            process_group=0,
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def make(self, words: str) -> Sound:
        assert self._process.stdin
        # The voice misreads some Traditional characters. Simplified text would be harmed: 么, 著.
        if self._language == "zh" and language_of(words) != "zh_CN":
            words = convert(words, "tw2s")
        with suppress(BrokenPipeError):  # its log will say why
            self._process.stdin.write(f"{words}\n".encode())
        file = self._wait()
        wav = file.read_bytes()
        file.unlink()
        return Sound.of(wav, self._manner)

    def close(self) -> None:
        """From any thread, and even in the middle of a phrase."""
        if self.alive:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)  # it may be a script around Piper
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _wait(self) -> Path:
        assert self._process.stdout
        log, deadline = b"", time.monotonic() + SECONDS
        while not ((is_named := NAMED in log) and (file := self._whole_file())):
            if (left := deadline - time.monotonic()) <= 0:
                self.close()
                raise commands.no_answer("Piper", SECONDS)
            if select.select([self._process.stdout], [], [], LOOK_SECONDS if is_named else left)[0]:
                if not (more := self._process.stdout.read(4096)):
                    self.close()
                    raise commands.Failed("Piper", _cause(log, self._process.returncode))
                log = log[-4096:] + more
        return file

    def _whole_file(self) -> Path | None:
        for file in self._folder.iterdir():
            with file.open("rb") as wav:
                promised = 8 + int.from_bytes(wav.read(8)[4:], "little")
            return file if file.stat().st_size >= promised else None
        return None


def _cause(log: bytes, status: int) -> str:
    complaints = re.sub(rb".*\[info\].*", b"", log)
    return commands.last_words(subprocess.CompletedProcess((), status, b"", complaints))[:200]
