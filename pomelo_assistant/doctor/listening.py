"""Whether Pomi can listen. It never opens the microphone."""

from collections.abc import Iterator

from pomelo_assistant import settings
from pomelo_assistant.audio.listening import parts
from pomelo_assistant.desktop import shortcuts, sound
from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.i18n import _


def checks() -> dict[str, Check]:
    if not settings.LISTEN.get():
        return {_("Voice input"): _off}
    return {_("Voice input"): _voice_input, _("Microphone"): sound.microphone}


def _off() -> Iterator[Finding]:
    yield Finding(_("Off. Turn it on in the settings, under Voice."), "note")


def _voice_input() -> Iterator[Finding]:
    yield Finding(parts.state())
    if trouble := shortcuts.listening_trouble():
        yield Finding(trouble, "note")
    if settings.WAKE_WORD.get():
        parts.installed("wake-word")
        yield Finding(_("Wakes to “Hey Pomi”."))
