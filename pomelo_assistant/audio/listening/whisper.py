"""whisper.cpp. Its program loads the model and then reads its input, so it is started early."""

import re
import subprocess

from pomelo_assistant.audio.listening import SECOND, parts, wav
from pomelo_assistant.audio.listening.process import last_words
from pomelo_assistant.desktop import commands
from pomelo_assistant.own_command import tied

NAME = "whisper.cpp"
PATIENCE = 120  # seconds
# Its work is by the length of its window, which is in fiftieths of a second.
SHORT_WINDOW, WHOLE_WINDOW = 512, 0
SHORT = 9 * SECOND
Run = subprocess.Popen[bytes]


class Whisper:
    def __init__(self) -> None:
        self._program, self._model = parts.whisper()
        self._waiting: Run | None = None
        self._working: Run | None = None

    def prepare(self) -> None:
        self._waiting = self._waiting or self._start(SHORT_WINDOW)

    def recognise(self, sound: bytes) -> str:
        if len(sound) > SHORT:
            run = self._start(WHOLE_WINDOW)
        else:
            run, self._waiting = self._waiting or self._start(SHORT_WINDOW), None
        self._working = run
        with run:
            try:  # it skips anything under a second
                written, complaints = run.communicate(wav.write(sound + bytes(SECOND)), PATIENCE)
            except subprocess.TimeoutExpired:
                run.kill()
                raise commands.no_answer(NAME, PATIENCE) from None
        # It exits with 0 after a wrong option or unreadable sound.
        error = re.search(rb"(?m)^error: (.*)", complaints)
        if run.returncode or error:
            cause = last_words(error[1]) if error else commands.ending(run.returncode)
            raise commands.Failed(NAME, cause)
        return written.decode(errors="ignore")

    def interrupt(self) -> None:
        if self._working:
            self._working.kill()

    def _start(self, window: int) -> Run:
        command = tied(
            self._program,
            *("--model", str(self._model), "--language", parts.spoken_language()),
            *("--threads", str(parts.threads()), "--audio-ctx", str(window)),
            *("--beam-size", "1", "--no-fallback"),
            *("--file", "-", "--output-file", "/dev/null"),  # with no name, it prints nothing
        )
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
