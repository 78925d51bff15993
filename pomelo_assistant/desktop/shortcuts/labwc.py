"""labwc's shortcuts, in rc.xml. It reads the first copy it finds, or with -m all of them."""

import os
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from pomelo_assistant.desktop import commands
from pomelo_assistant.desktop.shortcuts import config_files, spelling
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.keys import Shortcut
from pomelo_assistant.storage import replace_file

if TYPE_CHECKING:
    from xml.dom.minidom import Document, Element

NAME = "labwc/rc.xml"
LETTERS = {"Super": "W", "Ctrl": "C", "Alt": "A", "Shift": "S"}
EMPTY = b"<labwc_config>\n</labwc_config>"


def is_running() -> bool:
    return bool(_options())


def uses(shortcut: Shortcut) -> list[str]:
    return [
        _action(keybind)
        for file in _files_in_use()
        for keybind in _parse(file).getElementsByTagName("keybind")
        if _shortcut(keybind) == shortcut and _action(keybind) != "None"
    ]


def bind(shortcut: Shortcut) -> None:
    document = _without_ours()
    keyboard = next(iter(document.getElementsByTagName("keyboard")), None) or _add(
        document, document.getElementsByTagName("*")[0], "keyboard"
    )
    # The built-in keys apply only while no keybind is given, or by this element.
    if not any(
        _parse(file).getElementsByTagName("keybind") for file in _files_in_use()
    ) and not keyboard.getElementsByTagName("default"):
        _add(document, keyboard, "default")
    keybind = _add(document, keyboard, "keybind")
    keybind.setAttribute("key", "-".join([*(LETTERS[m] for m in shortcut.modifiers), shortcut.key]))
    action = keybind.appendChild(document.createElement("action"))
    action.setAttribute("name", "Execute")
    command = action.appendChild(document.createElement("command"))
    command.appendChild(document.createTextNode(spelling.COMMAND))
    _save(document)


def unbind() -> None:
    _save(_without_ours())


def _options() -> list[str]:
    """labwc's command line; empty if it isn't running."""
    try:
        line = Path(f"/proc/{int(os.environ['LABWC_PID'])}/cmdline").read_bytes()
    except (KeyError, ValueError, OSError):
        return []
    words = filter(None, os.fsdecode(line).split("\0"))
    return [piece for word in words for piece in word.split("=", 1)]


def _merges() -> bool:
    return not {"-m", "--merge-config"}.isdisjoint(_options())


def _given_file() -> Path | None:
    """The one that its command line names, as Xfce's session does."""
    given = dict(pairwise(_options()))
    folder = given.get("-C") or given.get("--config-dir")
    file = given.get("-c") or given.get("--config") or (folder and f"{folder}/rc.xml")
    return Path(f"/proc/{os.environ['LABWC_PID']}/cwd", file) if file else None


def _own_file() -> Path:
    return _given_file() or config_files.own(NAME)


def _files_in_use() -> list[Path]:
    if given := _given_file():
        return [given] if given.exists() else []
    return config_files.copies(NAME)[: None if _merges() else 1]


def _without_ours() -> "Document":
    """The user's file. A new one starts as the system's, if it is going to hide that."""
    own = _own_file()
    document = _parse(next((f for f in _files_in_use() if f == own or not _merges()), None))
    for keybind in document.getElementsByTagName("keybind"):
        if _action(keybind) == spelling.COMMAND and keybind.parentNode:
            keybind.parentNode.removeChild(keybind)
    return document


def _parse(file: Path | None) -> "Document":
    """With minidom, which keeps the user's comments and namespaces."""
    from xml.dom.minidom import parseString
    from xml.parsers.expat import ExpatError

    try:
        return parseString((file.read_bytes().strip() if file else b"") or EMPTY)
    except ExpatError as cause:
        message = _("I can't read {path}: {cause}")
        raise Failure(message.format(path=file, cause=cause)) from cause


def _save(document: "Document") -> None:
    replace_file(_own_file(), document.toxml("utf-8") + b"\n")
    commands.run("labwc", "--reconfigure", package="labwc")


def _add(document: "Document", parent: "Element", tag: str) -> "Element":
    element = parent.appendChild(document.createElement(tag))
    parent.appendChild(document.createTextNode("\n"))
    return element


def _shortcut(keybind: "Element") -> Shortcut | None:
    *letters, key = keybind.getAttribute("key").split("-")
    names = {letter: name for name, letter in LETTERS.items()}
    return spelling.read("+".join([*(names.get(letter, letter) for letter in letters), key]))


def _action(keybind: "Element") -> str:
    """Its first command, or else the name of its first action."""
    for action in keybind.getElementsByTagName("action"):
        given = [n for e in action.getElementsByTagName("command") for n in e.childNodes]
        command = "".join(node.nodeValue or "" for node in given).strip()
        return command or action.getAttribute("command") or action.getAttribute("name")
    return "None"
