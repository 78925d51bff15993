"""Xfce's shortcuts, in xfconf. They work only on X11, where the pet needs no help with a key."""

import re

from pomelo_assistant.desktop import commands
from pomelo_assistant.desktop.shortcuts import spelling
from pomelo_assistant.keys import Shortcut


def uses(shortcut: Shortcut) -> list[str]:
    properties = _properties()
    return [
        action
        for owner in ("commands", "xfwm4")
        for name, action in properties.items()
        if name.startswith(_set_in_use(owner, properties))
        and spelling.read(name.split("/", 3)[3]) == shortcut
    ]


def _set_in_use(owner: str, properties: dict[str, str]) -> str:
    """Until the user has a set of their own, the default one applies."""
    is_custom = properties.get(f"/{owner}/custom/override") == "true"
    return f"/{owner}/{'custom' if is_custom else 'default'}/"


def _properties() -> dict[str, str]:
    command = ("xfconf-query", "-c", "xfce4-keyboard-shortcuts", "--list", "--verbose")
    return dict(re.findall(r"(?m)^(/\S+) +(.+)$", commands.run(*command, package="xfconf")))
