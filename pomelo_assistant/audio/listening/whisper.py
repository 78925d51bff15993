"""whisper.cpp. Its program loads the model and then reads its input, so it is started early."""

import re
import subprocess
from itertools import groupby

from pomelo_assistant.audio.listening import SECOND, parts, wav
from pomelo_assistant.audio.listening.process import last_words
from pomelo_assistant.desktop import commands
from pomelo_assistant.own_command import tied

NAME = "whisper.cpp"
PATIENCE = 120  # seconds
# Its work is by the length of its window, which is in fiftieths of a second.
SHORT_WINDOW, WHOLE_WINDOW = 512, 0
SHORT = 9 * SECOND
TIMES_AND_NOISES = re.compile(r"\[[^\]]*\]|[(（][^)）]*[)）]|\*[^*]*\*|[♪♫]")
# What it writes for noise, having learnt from subtitles.
IMAGINED = re.compile(
    r"you\W*|(thanks|thank you)( \w+){0,2} for watching\W*|please subscribe.*|.*amara\.org.*"
    r"|(subtitles|untertitel|sous-titr\w+) (by|von|der|im|par)\b.*|ご視聴ありがとうございました\W*"
    r"|(中文)?字幕(由|by|製作|制作|志[願愿]者|[:：]).*|[謝谢感]+(大家)?(收看|觀看|观看)\W*|[請请]不吝[點点].*",
    re.IGNORECASE,
)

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
        return spoken_words(written.decode(errors="ignore"))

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


def spoken_words(written: str) -> str:
    """Without what nobody said, which includes a line that it repeats."""
    lines = (TIMES_AND_NOISES.sub("", line).strip() for line in written.splitlines())
    return " ".join(line for line, _same in groupby(lines) if line and not IMAGINED.fullmatch(line))
