"""Plasma's shortcuts, through the kglobalaccel service, which launches a desktop entry."""

from pathlib import Path

import platformdirs
from Xlib import XK

from pomelo_assistant.desktop.bus import Remote
from pomelo_assistant.desktop.shortcuts import spelling
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.keys import Shortcut
from pomelo_assistant.storage import replace_file

SERVICE = Remote("SESSION", "org.kde.kglobalaccel", "/kglobalaccel", "org.kde.KGlobalAccel")
ENTRY = "pomelo-assistant-shortcut.desktop"
LAUNCH = "_launch"
SET_PRESENT, NO_AUTOLOADING = 2, 4

QT_MODIFIERS = {"Shift": 1 << 25, "Ctrl": 1 << 26, "Alt": 1 << 27, "Super": 1 << 28}
QT_SPECIAL = 1 << 24
QT_KEYS = {
    **{"Escape": 0, "Tab": 1, "BackSpace": 3, "Return": 4, "Insert": 6, "Delete": 7, "Pause": 8},
    **{"Print": 9, "Home": 0x10, "End": 0x11, "Page_Up": 0x16, "Page_Down": 0x17, "Menu": 0x55},
    **{"Left": 0x12, "Up": 0x13, "Right": 0x14, "Down": 0x15},
    **{f"F{number + 1}": 0x30 + number for number in range(35)},
}


def uses(shortcut: Shortcut) -> list[str]:
    """An action is named by its component, its own id, and a title for each."""
    (action,) = SERVICE.call("actionList", "(ai)", _sequence(shortcut))
    if not action:
        return []
    if action[0] in (ENTRY, "pomelo-assistant.desktop") and action[1] == LAUNCH:
        return [spelling.COMMAND if action[0] == ENTRY else "pomelo-assistant"]
    return [action[3] or action[1]]


def bind(shortcut: Shortcut) -> None:
    keys = [_sequence(shortcut)]
    lines = ("[Desktop Entry]", "Type=Application", f"Name={_('Pomi')}", "StartupNotify=false")
    command = spelling.COMMAND.replace("\\", "\\\\").replace("%", "%%")
    replace_file(_entry(), "\n".join([*lines, f"Exec={command}", ""]).encode())
    action = [ENTRY, LAUNCH, _("Pomi"), _("Pomi")]
    SERVICE.call("doRegister", "as", action)
    SERVICE.call("setShortcutKeys", "asa(ai)u", action, keys, SET_PRESENT | NO_AUTOLOADING)


def unbind() -> None:
    SERVICE.call("unregister", "ss", ENTRY, LAUNCH)
    _entry().unlink(missing_ok=True)


def _entry() -> Path:
    return platformdirs.user_data_path() / "kglobalaccel" / ENTRY


def _sequence(shortcut: Shortcut) -> tuple[list[int]]:
    """A QKeySequence: four chords, of which we use one."""
    symbol = XK.string_to_keysym(shortcut.key)
    if shortcut.key in QT_KEYS:
        key = QT_SPECIAL + QT_KEYS[shortcut.key]
    elif symbol < 0x100:
        key = ord(chr(symbol).upper()[0])
    else:
        raise Failure(_("The desktop didn't keep the shortcut."))
    return ([key + sum(QT_MODIFIERS[modifier] for modifier in shortcut.modifiers), 0, 0, 0],)
