"""What this computer can run and hold."""

import os
import sys
from pathlib import Path

from pomelo_assistant.downloads.wording import size_text
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

BOARD = Path("/proc/device-tree/model")


def architecture() -> str:
    """A 32-bit system often runs on a 64-bit kernel, as on the Pi, and can't run our programs."""
    kernel = os.uname().machine
    return kernel if sys.maxsize > 2**32 else f"{kernel}, 32-bit"


def memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def board() -> str:
    """Such as "Raspberry Pi 5 Model B Rev 1.0"; empty on a PC, which has no device tree."""
    try:
        return BOARD.read_text(errors="replace").strip("\0\n")
    except OSError:
        return ""


def default_model() -> str:
    """Even a Pi with room for the larger one would run it too slowly."""
    is_small = memory() <= 12 * 2**30 or board().startswith("Raspberry Pi")
    return "qwen3-vl-2b" if is_small else "qwen3-vl-4b"


def glibc() -> str:
    """Such as "2.36"; "0" with another C library."""
    try:
        return str(os.confstr("CS_GNU_LIBC_VERSION")).removeprefix("glibc ")
    except (OSError, ValueError):
        return "0"


def check_glibc(name: str, needed: str) -> None:
    if needed and _numbers(glibc()) < _numbers(needed):
        message = _(
            "{name} needs glibc {needed}, and this system has {found}. Upgrade the system (on a "
            "Raspberry Pi, to OS 13), or set assistant.server to a llama-server of your own."
        )
        raise Failure(message.format(name=name, needed=needed, found=glibc()))


def free_space(folder: Path) -> int:
    """On the disk that holds `folder`, or will once it is made."""
    disk = os.statvfs(next(place for place in (folder, *folder.parents) if place.exists()))
    return disk.f_bavail * disk.f_frsize


def check_space(folder: Path, needed: int) -> None:
    free = free_space(folder)
    if free < needed:
        message = _("There isn't enough disk space: this needs {needed}, and {free} is free.")
        raise Failure(message.format(needed=size_text(needed), free=size_text(free)))


def _numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]
