"""The state of the computer, a sentence for each topic."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pomelo_assistant.desktop import resources
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools import adjusting
from pomelo_assistant.tools.wording import sentences


def overview() -> str:
    lines = [_disk(), _memory(), _processor()]
    with suppress(Failure):  # whoever asks about the battery itself is told what is missing
        lines += map(_charge, resources.batteries())
    return "\n".join(lines)


def _disk() -> str:
    usage = shutil.disk_usage(Path.home())
    message = _("The disk has {free} free, out of {total}.")
    return message.format(free=_size(usage.free), total=_size(usage.total))


def _memory() -> str:
    free, total = resources.memory()
    message = _("{free} of memory is available, out of {total}.")
    return message.format(free=_size(free), total=_size(total))


def _processor() -> str:
    return _("The CPU is {percent}% busy.").format(percent=resources.processor_use())


def _battery() -> str:
    return sentences(*map(_charge, resources.batteries())) or _("This computer has no battery.")


def _charge(battery: resources.Battery) -> str:
    hours, minutes = divmod(battery.minutes_left, 60)
    if battery.charging:
        message = _("The battery is at {percent}% and charging.")
    elif hours:
        message = _("The battery is at {percent}%, about {hours} h {minutes} min left.")
    elif minutes:
        message = _("The battery is at {percent}%, about {minutes} min left.")
    else:
        message = _("The battery is at {percent}%.")
    return message.format(percent=battery.percent, hours=hours, minutes=minutes)


def _size(size: int) -> str:
    """In powers of 1024, as `df -h` and `free -h` count."""
    return f"{size / 2**30:,.1f} GB" if size >= 2**30 else f"{size // 2**20} MB"


TOPICS: dict[str, Callable[[], str]] = {
    "disk": _disk,
    "memory": _memory,
    "battery": _battery,
    "cpu": _processor,
    "volume": adjusting.VOLUME.status,
    "brightness": adjusting.BRIGHTNESS.status,
    "wifi": adjusting.WIFI.status,
    "bluetooth": adjusting.BLUETOOTH.status,
    "dark_mode": adjusting.DARK_MODE.status,
    "do_not_disturb": adjusting.DO_NOT_DISTURB.status,
}
