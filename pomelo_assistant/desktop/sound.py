"""The default output and input, through pactl: PulseAudio and PipeWire both answer it."""

import re

from pomelo_assistant.desktop import commands
from pomelo_assistant.desktop.control import Dial, State, Switch
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

FULL = 65536
# With no microphone, the default input is whatever the speakers play.
NO_MICROPHONE = r"|\(null\)|@DEFAULT_SOURCE@|(alsa_output|bluez_|auto_null).*\.monitor"


def volume() -> Dial:
    return Dial(_read_volume, _write_volume, _percent, _at_percent)


def mute() -> Switch:
    return Switch(
        _read_mute, _write_mute, lambda state: state["muted"], lambda old, on: old | {"muted": on}
    )


def microphone() -> str:
    """The name of the default input, if it can hear."""
    source = _pactl("get-default-source")
    if re.fullmatch(NO_MICROPHONE, source):
        raise Failure(_("I can't find a microphone."))
    if _pactl("get-source-mute", source).endswith("yes"):
        raise Failure(_("The microphone is muted."))
    return source


def _read_mute() -> State:
    sink = _pactl("get-default-sink")
    if sink in ("", "(null)", "@DEFAULT_SINK@"):
        raise Failure(_("I can't find a speaker or headphones."))
    return {"sink": sink, "muted": _pactl("get-sink-mute", sink).endswith("yes")}


def _write_mute(state: State) -> None:
    _pactl("set-sink-mute", state["sink"], str(int(state["muted"])))


def _read_volume() -> State:
    state = _read_mute()
    channels = re.findall(r"(\d+) / +\d+%", _pactl("get-sink-volume", state["sink"]))
    return state | {"channels": [int(channel) for channel in channels]}


def _write_volume(state: State) -> None:
    _pactl("set-sink-volume", state["sink"], *map(str, state["channels"]))
    _write_mute(state)


def _percent(state: State) -> int:
    return round(int(max(state["channels"], default=0)) * 100 / FULL)


def _at_percent(state: State, percent: int) -> State:
    """Keeps the balance between the channels."""
    loudest, wanted = max(state["channels"], default=0), percent * FULL / 100
    shares = [channel / loudest if loudest else 1 for channel in state["channels"]]
    return state | {"channels": [round(wanted * share) for share in shares]}


def _pactl(*arguments: str) -> str:
    try:
        return commands.run("pactl", *arguments, package="pulseaudio-utils")
    except commands.Failed as failure:
        message = _("The sound server said no: {cause}")
        if failure.gist == "Connection refused":
            message = _("The sound server isn't running. I need PipeWire or PulseAudio for that.")
        raise Failure(message.format(cause=failure.gist)) from None
