"""A key, and the command that calls Pomi, as other programs' settings write them."""

import re
import shlex

from pomelo_assistant.keys import Shortcut
from pomelo_assistant.own_command import OWN_COMMAND

# By its full path, as a checkout's command isn't on the desktop's PATH.
COMMAND = shlex.join(OWN_COMMAND)


def summons(command: str) -> bool:
    """Also true of a shortcut that the user made by hand."""
    return bool(re.search(r"""(^|[ /])pomelo[-_]assistant['"]?$""", command.strip()))


def shown(shortcut: Shortcut) -> str:
    key = shortcut.key.replace("_", " ")
    return str(shortcut._replace(key=key[0].upper() + key[1:]))


def accelerator(shortcut: Shortcut) -> str:
    """GTK's form."""
    return "".join(f"<{m.replace('Ctrl', 'Control')}>" for m in shortcut.modifiers) + shortcut.key


def read(text: str) -> Shortcut | None:
    """`<Shift><Super>space` or `Shift+Super+space`. None for what couldn't be our key."""
    try:
        return Shortcut.parse(re.sub(r"<(\w+)>", r"\1+", text.replace("<Primary>", "<Ctrl>")))
    except ValueError:
        return None
