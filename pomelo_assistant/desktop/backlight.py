"""The built-in screen's brightness: read from the kernel, set through logind or brightnessctl."""

from pathlib import Path

from pomelo_assistant.desktop import commands, logind
from pomelo_assistant.desktop.control import Dial, State
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

DEVICES = Path("/sys/class/backlight")


def brightness() -> Dial:
    return Dial(_read, _write, _percent, _at_percent)


def _read() -> State:
    # The kernel's advice is "firmware" before "platform" before "raw": alphabetical order.
    devices = sorted(DEVICES.glob("*"), key=lambda device: ((device / "type").read_text(), device))
    for device in devices:
        if top := int((device / "max_brightness").read_text()):
            level = int((device / "brightness").read_text())
            return {"device": device.name, "level": level, "top": top}
    raise Failure(_("This screen has no backlight that I can adjust. Try the monitor's buttons."))


def _write(state: State) -> None:
    device, level = state["device"], state["level"]
    try:
        logind.own_session().call("SetBrightness", "ssu", "backlight", device, level)
    except Failure:
        commands.run("brightnessctl", "-d", device, "set", str(level), package="brightnessctl")


def _percent(state: State) -> int:
    return round(int(state["level"]) * 100 / int(state["top"]))


def _at_percent(state: State, percent: int) -> State:
    """Some panels have only a few steps: move at least one, and never to 0, which is off."""
    direction = (percent > _percent(state)) - (percent < _percent(state))
    level = round(state["top"] * percent / 100)
    if level == state["level"]:
        level += direction
    return state | {"level": min(max(level, 1), state["top"])}
