"""What there is to speak a language with. Nothing is started here."""

from pathlib import Path

from pomelo_assistant import settings
from pomelo_assistant.audio import engine_programs
from pomelo_assistant.audio.speaking.languages import NAMES
from pomelo_assistant.desktop import commands
from pomelo_assistant.downloads import pins, store
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

# espeak-ng reads Mandarin's tones as English digits, and can't read kanji or Thai.
BEYOND_ESPEAK = ("zh", "ja", "th")


def missing_parts(language: str) -> list[str]:
    """The downloads that Piper still needs for `language`."""
    needed = [f"voice-{language}"] if settings.PIPER.get() else ["piper", f"voice-{language}"]
    lacking = [name for name in needed if not store.installed(name)]
    return lacking if all(map(pins.is_pinned, needed)) else []


def piper_files(language: str) -> tuple[Path, Path] | None:
    """The program and its voice, if both are here."""
    program, voice = store.installed("piper"), store.installed(f"voice-{language}")
    if own := settings.PIPER.get():
        if not (found := engine_programs.find(own)):
            message = _("{key} is set to {path}, which isn't a program that I can run.")
            raise Failure(message.format(key=settings.PIPER.key, path=own))
        program = Path(found)
    return (program, voice) if program and voice else None


def has_espeak(language: str) -> bool:
    return language not in BEYOND_ESPEAK and commands.available("espeak-ng")


def state(language: str) -> str:
    """Who would speak it now. This starts nothing."""
    if piper_files(language):
        message = _("Piper's {language} voice is ready.")
    elif has_espeak(language):
        message = _("espeak-ng speaks {language} for now. Piper sounds much more natural.")
    else:
        message = _("There is no {language} voice from Piper yet.")
    return message.format(language=_(NAMES[language]))


def no_voice(language: str) -> Failure:
    message = _("I have no voice for {language}.")
    if parts := missing_parts(language):
        message = _("I have no voice for {language} yet. Get one in the settings, or with: {how}")
    return Failure(message.format(language=_(NAMES[language]), how=download_command(parts)))


def download_command(parts: list[str]) -> str:
    return " ".join(["pomelo-assistant", "--download", *parts])
