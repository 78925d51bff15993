"""Listens for a sentence at each order, and keeps the recogniser loaded in between."""

import math
import os
import select
from array import array
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import chain

from pomelo_assistant.audio.listening import FRAME, SECOND, engines, microphone
from pomelo_assistant.audio.listening.process import FINISH, LISTEN, tell
from pomelo_assistant.audio.listening.utterance import END, LONGEST, PAUSE, Utterance

NOTHING = 8  # seconds to wait for the first word
SLIGHT = 0.5  # seconds of speech that may be only a cough, or our own chime
METER_RANGE = 60  # decibels


def main() -> None:
    recognition = Recognition()
    while order := os.read(0, 1):
        if order == LISTEN:
            tell("heard", listen(recognition))


class Recognition:
    """Loads and recognises on a thread, while the microphone goes on being read."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._engine = self._thread.submit(engines.recogniser)
        self._words: Future[str] | None = None

    def check(self) -> None:
        """So that nobody finishes a sentence to an engine that has failed to load."""
        if self._engine.done():
            self._engine.result()

    def reset(self) -> None:
        """Gives up the sound that it has, and gets ready for more."""
        if self._words and not self._words.cancel() and self._engine.done():
            self._engine.result().interrupt()
        self._words = None
        self._thread.submit(lambda: self._engine.result().prepare())

    @property
    def begun(self) -> bool:
        return self._words is not None

    def words(self, utterance: Utterance) -> Future[str]:
        """Of the utterance as it was when this was first asked."""
        if self._words is None:
            sound = bytes(utterance.sound)
            self._words = self._thread.submit(
                lambda: engines.words_in(sound, self._engine.result())
            )
        return self._words


def listen(recognition: Recognition) -> str:
    recognition.reset()
    with microphone.recording(latency=0.03, echo=0.15) as frames:
        first = next(frames)
        tell("opened")
        with closing(engines.detector()) as detector:
            utterance = follow(_metered(chain([first], frames)), detector.is_speech, recognition)
    tell("closed")
    return recognition.words(utterance).result() if utterance.spoken else ""


def follow(
    frames: Iterable[bytes], is_speech: Callable[[bytes], bool], recognition: Recognition
) -> Utterance:
    """Until the sentence ends. It is recognised at each pause, in case that is the end."""
    utterance = Utterance()
    for count, frame in enumerate(frames, 1):
        recognition.check()
        utterance.add(frame, is_speech(frame))
        if utterance.pause >= END:
            if utterance.spoken > SLIGHT or recognition.words(utterance).result():
                break
            utterance = Utterance()
        if utterance.pause >= PAUSE:
            recognition.words(utterance)
        elif recognition.begun:
            recognition.reset()
        if count * FRAME / SECOND >= (LONGEST if utterance.spoken else NOTHING):
            break
    return utterance


def _metered(frames: Iterable[bytes]) -> Iterable[bytes]:
    """Tells each one's level, from 0 to 1, until the order to finish."""
    for frame in frames:
        peak = max(map(abs, array("f", frame)))
        tell("level", round(min(max(1 + 20 * math.log10(peak or 1e-9) / METER_RANGE, 0), 1), 2))
        yield frame
        if select.select([0], [], [], 0)[0] and os.read(0, 1) in (FINISH, b""):
            return
