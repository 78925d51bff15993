"""Memory, processor and batteries."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant.desktop.bus import Remote

UPOWER = "org.freedesktop.UPower"
POWER = Remote("SYSTEM", UPOWER, "/org/freedesktop/UPower", UPOWER, "upower")
BATTERY, CHARGING, DISCHARGING = 2, 1, 2


class Battery(NamedTuple):
    percent: int
    charging: bool
    minutes_left: int  # 0 unless it is in use and has an estimate


def memory() -> tuple[int, int]:
    """Bytes available, and in all."""
    sizes = dict(re.findall(r"(\w+): +(\d+)", Path("/proc/meminfo").read_text()))
    return int(sizes["MemAvailable"]) * 1024, int(sizes["MemTotal"]) * 1024


def processor_use(seconds: float = 0.2) -> int:
    """Percent of all the cores, over the next moment."""
    before = _ticks()
    time.sleep(seconds)
    spent = [now - then for now, then in zip(_ticks(), before, strict=True)]
    _user, _nice, _system, idle, waiting, *_others = spent
    return round(100 * (sum(spent) - idle - waiting) / max(sum(spent), 1))


def batteries() -> list[Battery]:
    """The computer's own, not a mouse's or a headset's."""
    paths = POWER.call("EnumerateDevices")[0]
    devices = [POWER._replace(path=path, interface=f"{UPOWER}.Device").get_all() for path in paths]
    return [
        Battery(
            round(device["Percentage"]),
            device["State"] == CHARGING,
            device.get("TimeToEmpty", 0) // 60 if device["State"] == DISCHARGING else 0,
        )
        for device in devices
        if device.get("Type") == BATTERY and device.get("PowerSupply") and device.get("IsPresent")
    ]


def _ticks() -> list[int]:
    return [int(count) for count in Path("/proc/stat").read_text().split(maxsplit=9)[1:9]]
