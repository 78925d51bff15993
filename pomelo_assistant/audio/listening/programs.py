"""The recognisers that are programs. Each is run once for a sentence."""

import json
import re
import subprocess
from typing import IO

from pomelo_assistant.audio import engine_programs
from pomelo_assistant.audio.listening import SECOND, parts, wav
from pomelo_assistant.desktop import commands
from pomelo_assistant.i18n import _
from pomelo_assistant.own_command import tied
from pomelo_assistant.storage import memory_file

PATIENCE = 120  # seconds
# whisper.cpp's work is by the length of its window, which is in fiftieths of a second.
SHORT_WINDOW, WHOLE_WINDOW = 512, 0
SHORT = 9 * SECOND

Run = subprocess.Popen[bytes]


class Program:
    name: str
    _working: Run | None = None

    def interrupt(self) -> None:
        if self._working:
            self._working.kill()

    def _finish(self, run: Run, given: bytes | None) -> subprocess.CompletedProcess[bytes]:
        self._working = run
        with run:
            try:
                output = run.communicate(given, PATIENCE)
            except subprocess.TimeoutExpired:
                run.kill()
                raise commands.no_answer(self.name, PATIENCE) from None
        return subprocess.CompletedProcess(run.args, run.returncode, *output)


class Whisper(Program):
    """It loads its model and then reads a pipe, so it is started early."""

    name = "whisper.cpp"

    def __init__(self) -> None:
        self._program, self._model = parts.whisper()
        self._waiting: Run | None = None

    def prepare(self) -> None:
        self._waiting = self._waiting or self._start(SHORT_WINDOW)

    def recognise(self, sound: bytes) -> str:
        if len(sound) > SHORT:
            run = self._start(WHOLE_WINDOW)
        else:
            run, self._waiting = self._waiting or self._start(SHORT_WINDOW), None
        done = self._finish(run, wav.write(sound + bytes(SECOND)))  # it skips under a second
        # It exits with 0 after a wrong option or unreadable sound.
        if error := re.search(rb"(?m)^error: (.*)", done.stderr):
            raise commands.Failed(self.name, error[1].decode(errors="replace"))
        if done.returncode:
            raise commands.Failed(self.name, commands.ending(done.returncode))
        return done.stdout.decode(errors="ignore")

    def _start(self, window: int) -> Run:
        return _start(
            *(self._program, "--model", str(self._model), "--language", parts.spoken_language()),
            *("--threads", str(parts.threads()), "--audio-ctx", str(window)),
            *("--beam-size", "1", "--no-fallback"),
            *("--file", "-", "--output-file", "/dev/null"),  # with no name, it prints nothing
        )


class SherpaOffline(Program):
    """For a user's sherpa-onnx that has no library: a static build, or a script around one."""

    name = "sherpa-onnx"

    def __init__(self) -> None:
        program, (model, tokens, language) = parts.sherpa_program(), parts.sensevoice()
        self._command = (
            *(program, f"--sense-voice-model={model}", f"--tokens={tokens}"),
            *(f"--sense-voice-language={language}", "--sense-voice-use-itn=true"),
            *(f"--num-threads={parts.threads()}", "/dev/stdin"),
        )

    def prepare(self) -> None:
        """It reads no pipe, so it can't be started before the sound is whole."""

    def recognise(self, sound: bytes) -> str:
        with memory_file() as memory:
            memory.write(wav.write(sound))
            memory.seek(0)
            done = self._finish(_start(*self._command, given=memory), None)
        if done.returncode:
            raise commands.Failed(self.name, commands.last_words(done))
        # Older releases put the result in their log.
        if not (text := re.search(rb'"text": *("(?:[^"\\]|\\.)*")', done.stdout + done.stderr)):
            raise commands.Failed(self.name, _("it stopped without a word"))
        return str(json.loads(text[1].decode(errors="replace"), strict=False))


def _start(*command: str, given: int | IO[bytes] = subprocess.PIPE) -> Run:
    pipe, environment = subprocess.PIPE, engine_programs.environment()
    return subprocess.Popen(tied(*command), stdin=given, stdout=pipe, stderr=pipe, env=environment)
