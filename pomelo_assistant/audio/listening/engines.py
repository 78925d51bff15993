"""The recogniser and the speech detector that the settings choose."""

from typing import Protocol

from pomelo_assistant.audio.listening import parts, sherpa
from pomelo_assistant.i18n import desktop_language
from pomelo_assistant.text.transcript import in_script, spoken_words


class Recogniser(Protocol):
    def prepare(self) -> None:
        """Gets ready for the next `recognise`."""

    def recognise(self, sound: bytes) -> str: ...

    def interrupt(self) -> None:
        """From another thread: the `recognise` that is under way is no longer wanted."""


class Detector(Protocol):
    def is_speech(self, frame: bytes) -> bool: ...

    def close(self) -> None: ...


def recogniser() -> Recogniser:
    if not (parts.uses_whisper() or parts.uses_sherpa_program()):
        return sherpa.SenseVoice()
    from pomelo_assistant.audio.listening import programs  # which needs numpy

    return programs.Whisper() if parts.uses_whisper() else programs.SherpaOffline()


def detector() -> Detector:
    if not parts.lacking("silero-vad"):
        return sherpa.Silero()
    from pomelo_assistant.audio.listening.voicing import Voicing

    return Voicing()


def words_in(sound: bytes, engine: Recogniser) -> str:
    return in_script(spoken_words(engine.recognise(sound)), desktop_language())
