"""Which desktop this is, for the few things that have no freedesktop interface."""

import os
import re
from typing import Literal

from pomelo_assistant.desktop.commands import available

# Raspberry Pi OS is labwc on Wayland and LXDE on X11.
Desktop = Literal["pomelo", "gnome", "kde", "xfce", "labwc", "lxde", "other"]

NAMES: dict[str, Desktop] = {
    "pomelo": "pomelo",
    "gnome": "gnome",
    "kde": "kde",
    "plasma": "kde",
    "xfce": "xfce",
    "labwc": "labwc",
    "wayfire": "labwc",
    "lxde": "lxde",
    "rpd": "lxde",
}


def current_desktop() -> Desktop:
    for variable in ("XDG_CURRENT_DESKTOP", "XDG_SESSION_DESKTOP", "DESKTOP_SESSION"):
        words = re.findall("[a-z]+", os.environ.get(variable, "").lower())
        if found := next((desktop for name, desktop in NAMES.items() if name in words), None):
            return found
        if words:
            return "other"
    return "pomelo" if available("pomelo-session") else "other"


def on_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY")) or os.getenv("XDG_SESSION_TYPE") == "wayland"
