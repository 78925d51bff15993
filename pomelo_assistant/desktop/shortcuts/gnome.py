"""GNOME's shortcuts, in GSettings."""

import json
import re
from typing import Any

from pomelo_assistant.desktop import commands
from pomelo_assistant.desktop.shortcuts import spelling
from pomelo_assistant.i18n import _
from pomelo_assistant.keys import Shortcut

MEDIA_KEYS = "org.gnome.settings-daemon.plugins.media-keys"
BUILT_IN = r"org\.gnome\.(?:(?:desktop\.wm|shell|mutter\S*)\.keybindings|\S+\.media-keys)"
OURS = "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/pomelo-assistant/"


def uses(shortcut: Shortcut) -> list[str]:
    """The shell holds its keys even when there is nothing to switch to."""
    built_in = string_lists(BUILT_IN)
    custom = built_in.pop("custom-keybindings", [])
    return [
        _("switching input sources") if action.startswith("switch-input-source") else action
        for action, keys in built_in.items()
        if shortcut in map(spelling.read, keys)
    ] + [
        _get(_entry(path), "command")
        for path in custom
        if spelling.read(_get(_entry(path), "binding")) == shortcut
    ]


def bind(shortcut: Shortcut) -> None:
    others = _others()
    _set(_entry(OURS), "name", _("Pomi"))
    _set(_entry(OURS), "command", spelling.COMMAND)
    _set(_entry(OURS), "binding", spelling.accelerator(shortcut))
    _set(MEDIA_KEYS, "custom-keybindings", [*others, OURS])


def unbind() -> None:
    _set(MEDIA_KEYS, "custom-keybindings", _others())
    _gsettings("reset-recursively", _entry(OURS))


def string_lists(schemas: str) -> dict[str, list[str]]:
    """The lists in the schemas that match a pattern, by key."""
    lines = re.findall(rf"(?m)^{schemas} (\S+) (\['.*'\])$", _gsettings("list-recursively"))
    return {key: _literal(value) for key, value in lines}


def _others() -> list[str]:
    return [path for path in _get(MEDIA_KEYS, "custom-keybindings") if path != OURS]


def _entry(path: str) -> str:
    return f"{MEDIA_KEYS}.custom-keybinding:{path}"


def _get(schema: str, key: str) -> Any:
    return _literal(_gsettings("get", schema, key).removeprefix("@as "))


def _literal(text: str) -> Any:
    """A GVariant's text reads as Python, and JSON reads as a GVariant."""
    import ast  # here, as the pet imports this module on every desktop

    return ast.literal_eval(text)


def _set(schema: str, key: str, value: str | list[str]) -> None:
    _gsettings("set", schema, key, json.dumps(value, ensure_ascii=False))


def _gsettings(*arguments: str) -> str:
    return commands.run("gsettings", *arguments, package="libglib2.0-bin")
