"""What Pomi needs in order to speak. Nothing is said, and nothing is started."""

from collections.abc import Iterator

from pomelo_assistant import settings
from pomelo_assistant.audio import players
from pomelo_assistant.audio.speaking import choice
from pomelo_assistant.desktop import commands
from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.i18n import _, language


def checks() -> dict[str, Check]:
    return {_("Speaking"): _voice}


def _voice() -> Iterator[Finding]:
    is_on, spoken = settings.SPEAK.get(), language()[:2]
    if not is_on:
        yield Finding(_("Off. Turn it on in the settings, under Voice."), "note")
    if choice.piper_files(spoken):
        yield Finding(choice.state(spoken))
    else:
        makes_do = choice.has_espeak(spoken) or commands.available("spd-say")
        yield Finding(choice.state(spoken), "bad" if is_on and not makes_do else "note")
        if parts := choice.missing_parts(spoken):
            how = choice.download_command(parts)
            yield Finding(_("Get Piper's voice with: {how}").format(how=how), "note")
    if not players.installed():
        raise commands.not_installed("paplay", "pulseaudio-utils")
    if is_on and settings.VOLUME.get() == 0:
        yield Finding(_("Pomi's volume is 0, so nothing will be heard."), "bad")
