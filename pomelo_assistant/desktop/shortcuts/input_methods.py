"""Which input method this session has, and the keys that Fcitx5 and IBus listen for."""

import os
import re
from contextlib import suppress

from pomelo_assistant.desktop import bus
from pomelo_assistant.desktop.session import current_desktop
from pomelo_assistant.desktop.shortcuts import gnome, spelling
from pomelo_assistant.desktop.shortcuts.config_files import copies
from pomelo_assistant.failure import Failure
from pomelo_assistant.keys import Shortcut

FCITX = bus.Remote(
    "SESSION", "org.fcitx.Fcitx5", "/controller", "org.fcitx.Fcitx.Controller1", seconds=1
)
SERVICES = {"Fcitx5": FCITX.service, "IBus": "org.freedesktop.portal.IBus"}
# For each of its files, the options whose default could be our key too.
FCITX_DEFAULTS = {
    "config": {
        "Hotkey/TriggerKeys": ["Control+space"],
        "Hotkey/EnumerateGroupForwardKeys": ["Super+space"],
        "Hotkey/EnumerateGroupBackwardKeys": ["Shift+Super+space"],
        "Hotkey/TogglePreedit": ["Control+Alt+P"],
    },
    "conf/chttrans.conf": {"Hotkey": ["Control+Shift+F"]},
    "conf/clipboard.conf": {"TriggerKey": ["Control+semicolon"]},
    "conf/fullwidth.conf": {},
    "conf/imselector.conf": {},
    "conf/keyboard.conf": {
        "Hint Trigger": ["Control+Alt+H"],
        "One Time Hint Trigger": ["Control+Alt+J"],
    },
    "conf/punctuation.conf": {"Hotkey": ["Control+period"]},
    "conf/quickphrase.conf": {"TriggerKey": ["Super+grave", "Super+semicolon"]},
    "conf/unicode.conf": {
        "TriggerKey": ["Control+Alt+Shift+U"],
        "DirectUnicodeMode": ["Control+Shift+U"],
    },
}


def chosen() -> str | None:
    """By the environment, as at login the input method may start after we do."""
    server = os.environ.get("XMODIFIERS", "").partition("@im=")[2]
    modules = f"{os.environ.get('GTK_IM_MODULE')} {server}".lower()
    if found := re.search("fcitx|ibus", modules):
        return {"fcitx": "Fcitx5", "ibus": "IBus"}[found[0]]
    if server and server != "none":
        return server
    return next(filter(is_running, SERVICES), None)


def is_running(name: str) -> bool:
    with suppress(Failure):
        return SERVICES.get(name) in bus.services("SESSION")
    return False


def user_of(shortcut: Shortcut) -> str | None:
    name = chosen() or ""
    uses = {"Fcitx5": _fcitx_uses, "IBus": _ibus_uses}.get(name)
    with suppress(Failure, OSError):
        return name if uses and uses(shortcut) else None
    return None


def _fcitx_uses(shortcut: Shortcut) -> bool:
    return any(
        shortcut in map(spelling.read, keys)
        and ("EnumerateGroup" not in option or _fcitx_groups() > 1)
        for file, defaults in FCITX_DEFAULTS.items()
        for option, keys in (defaults | _fcitx_options(file)).items()
    )


def _fcitx_groups() -> int:
    """Asked if possible, as it saves its profile only now and then."""
    if is_running("Fcitx5"):
        with suppress(Failure):
            return len(FCITX.call("InputMethodGroups")[0])
    return len(_fcitx_options("profile").get("GroupOrder", ()))


def _fcitx_options(name: str) -> dict[str, list[str]]:
    """A list is a section with numbered lines; an empty list is an ordinary line."""
    options: dict[str, list[str]] = {}
    section = ""
    text = "".join(file.read_text("utf-8-sig", "replace") for file in copies(f"fcitx5/{name}")[:1])
    for line in map(str.strip, text.splitlines()):
        key, equals, value = line.partition("=")
        if line.startswith("["):
            section = line.strip("[]")
        elif equals and not line.startswith("#"):
            option = section if key.isdigit() else f"{section}/{key}".removeprefix("/")
            options.setdefault(option, []).append(value.strip('"'))
    return options


def _ibus_uses(shortcut: Shortcut) -> bool:
    """Its panel grabs each trigger, and the same with Shift. GNOME replaces that panel."""
    ibus = gnome.string_lists(r"org\.freedesktop\.ibus\.\S+")
    emoji = ibus.get("hotkey", []) + ibus.get("unicode-hotkey", [])
    triggers = [] if current_desktop() == "gnome" else ibus.get("triggers", [])
    can_go_back = len(ibus.get("preload-engines", [])) > 1
    backward = [f"<Shift>{trigger}" for trigger in triggers if can_go_back]
    return shortcut in map(spelling.read, emoji + triggers + backward)
