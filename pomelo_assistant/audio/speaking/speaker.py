"""Says texts in order. One thread makes the next phrase while another sounds this one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import cached_property, partial
from queue import Queue
from threading import Thread
from typing import TYPE_CHECKING

from pomelo_assistant.audio.speaking.stop import Stop
from pomelo_assistant.failure import Failure, report_fault
from pomelo_assistant.i18n import Language

if TYPE_CHECKING:  # these load on the making thread, numpy with them, while the user types
    from pomelo_assistant.audio.speaking.engines import Engines
    from pomelo_assistant.audio.speaking.playback import Clip

AHEAD = 2  # phrases made before their turn; more would take the processor from the model

Jobs = Queue[Callable[[], None] | None]


class Utterance:
    """What became of one text."""

    def __init__(self, stopped: Stop) -> None:
        self.stopped = stopped
        self.phrases = 0  # that it held
        self.trouble = ""  # the first thing that went wrong

    def note(self, fault: Exception) -> None:
        if not self.stopped.is_set():
            self.trouble = self.trouble or str(fault) or repr(fault)

    @contextmanager
    def noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except Exception as fault:
            if not isinstance(fault, Failure | OSError):
                report_fault()
            self.note(fault)


class Speaker:
    """No method waits. The callbacks come on a thread of its own."""

    def __init__(self, move_mouth: Callable[[str], None] = lambda shapes: None) -> None:
        self._move_mouth = move_mouth
        self._stopped = Stop()
        self._making: Jobs = Queue()
        self._playing: Jobs = Queue(AHEAD)
        for jobs in (self._making, self._playing):
            Thread(target=_work, args=[jobs], daemon=True).start()

    def warm_up(self, sentence: str = "") -> None:
        """Loads the voice that will answer `sentence`, or else the desktop's."""
        _add(self._making, self._load, sentence)

    def say(self, text: str, written_in: Language, ended: Callable[[Utterance], None]) -> None:
        """`ended` is called once, whatever happens."""
        _add(self._making, self._make, text, written_in, Utterance(self._stopped), ended)

    def stop(self) -> None:
        """Cuts off all that was given so far."""
        self._stopped.set()
        self._stopped = Stop()

    def close(self) -> None:
        """Stops for good, and gives the engines' memory back."""
        self._stopped.set()
        if "_engines" in vars(self):
            self._engines.close()  # now, as the making thread may be waiting for one
        self._making.put(self._finish)
        self._making.put(None)

    @cached_property
    def _engines(self) -> "Engines":
        from pomelo_assistant.audio.speaking.engines import Engines

        return Engines()

    def _finish(self) -> None:
        self._engines.close()
        self._playing.put(None)

    def _load(self, sentence: str) -> None:
        from pomelo_assistant.text.script import language_of

        with suppress(Failure, OSError):  # `say` will meet the same fault, and report it
            if not self._stopped.is_set():
                self._engines.load(language_of(sentence[:1000])[:2])

    def _make(
        self, text: str, written_in: Language, said: Utterance, ended: Callable[[Utterance], None]
    ) -> None:
        from pomelo_assistant.audio.speaking.phrasing import phrases

        failed = set()  # languages, so that a broken engine isn't started for every phrase
        with said.noting_trouble():
            for phrase in phrases(text, written_in):
                said.phrases += 1
                if said.stopped.is_set():
                    break
                try:
                    if phrase.language not in failed:
                        _add(self._playing, self._play, self._engines.clip(phrase), said)
                except Failure as failure:
                    failed.add(phrase.language)
                    said.note(failure)
        _add(self._playing, ended, said)

    def _play(self, clip: "Clip", said: Utterance) -> None:
        from pomelo_assistant.audio.speaking.playback import play

        if not said.stopped.is_set():
            self._move_mouth(clip.mouth)
            with said.noting_trouble():
                play(clip, said.stopped)
            self._move_mouth("")


def _add(jobs: Jobs, job: Callable[..., None], *arguments: object) -> None:
    """It runs in the language that the caller is speaking."""
    jobs.put(partial(copy_context().run, job, *arguments))


def _work(jobs: Jobs) -> None:
    while job := jobs.get():
        job()
