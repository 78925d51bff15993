"""`--transcribe`: the words in a WAV file."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from pomelo_assistant.audio.listening import FRAME
from pomelo_assistant.audio.listening.process import Process, tell
from pomelo_assistant.audio.listening.utterance import END, LONGEST, PAUSE, Utterance
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of


def transcribe(path: Path) -> Iterator[str]:
    """Each stretch of speech, as it is recognised."""
    try:
        with path.open("rb") as file:
            process = Process("transcription", file.fileno())
    except OSError as error:
        message = _("I can't read {path}: {cause}")
        raise Failure(message.format(path=path, cause=cause_of(error))) from None
    try:
        while True:
            for kind, text in process.events():
                if kind == "closed":
                    return
                if kind == "failed":
                    raise Failure(text)
                yield text
    finally:
        process.stop()


def main() -> None:
    from pomelo_assistant.audio.listening import engines, wav

    sound, engine, heard = wav.read(sys.stdin.buffer), engines.recogniser(), False
    with closing(engines.detector()) as detector:
        for utterance in utterances(sound, detector.is_speech):
            if words := engines.words_in(bytes(utterance.sound), engine):
                tell("heard", words)
                heard = True
    if not heard:
        raise Failure(_("I hear no words in that recording."))
    tell("closed")


def utterances(sound: bytes, is_speech: Callable[[bytes], bool]) -> Iterator[Utterance]:
    """Long talk is cut at a shorter pause, so that the engines get what they were made for."""
    utterance = Utterance()
    for start in range(0, len(sound), FRAME):
        frame = sound[start : start + FRAME].ljust(FRAME, b"\0")
        utterance.add(frame, is_speech(frame))
        enough = END if utterance.seconds < LONGEST / 2 else PAUSE
        if utterance.pause >= enough or utterance.seconds >= LONGEST:
            yield utterance
            utterance = Utterance()
    if utterance.spoken:
        yield utterance
