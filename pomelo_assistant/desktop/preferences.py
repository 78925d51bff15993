"""One key in each desktop's own store of preferences, as a `Switch` to refine."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.desktop import bus, commands
from pomelo_assistant.desktop.control import Switch
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.settings import Setting
from pomelo_assistant.storage import replace_file


def pomelo(setting: Setting[bool]) -> Switch:
    return Switch(setting.get, setting.set)


def announce_pomelo_settings() -> None:
    """Tells Pomelo's X11 programs to read the file again. The others watch it."""
    from Xlib import Xatom

    from pomelo_assistant.desktop.x11 import connected

    with suppress(Failure), connected() as screen:
        stamp = time.time_ns() // 1000 % 2**32
        screen.root.change_property(screen.atom("_POMELO_SETTINGS"), Xatom.CARDINAL, 32, [stamp])


def gsettings(schema: str, key: str) -> Switch:
    def run(verb: str, *value: str) -> str:
        return commands.run("gsettings", verb, schema, key, *value, package="libglib2.0-bin")

    return Switch(lambda: run("get").strip("'"), lambda value: run("set", value))


def xfconf(channel: str, key: str, kind: str, default: str) -> Switch:
    def run(*options: str) -> str:
        return commands.run("xfconf-query", "-c", channel, *options, package="xfconf")

    return Switch(
        lambda: run("-p", key) if key in run("--list").split() else default,
        lambda value: run("-p", key, "--create", "-t", kind, "-s", value),
    )


def kconfig(file: str, group: str, key: str) -> Switch:
    """Reads "" for a key that isn't set, and writing "" removes it."""
    version = "6" if commands.available("kreadconfig6") else "5"

    def run(program: str, *options: str) -> str:
        where = ("--file", file, "--group", group, "--key", key)
        return commands.run(
            program + version, *where, *options, package=f"libkf{version}config-bin"
        )

    def write(value: str) -> None:
        run("kwriteconfig", value or "--delete")
        # Plasma rereads on this signal, which kwriteconfig5 has no option to send.
        watchers = bus.Remote("SESSION", "", f"/{file}", "org.kde.kconfig.notify")
        watchers.emit("ConfigChanged", "a{saay}", {group: [key.encode()]})

    return Switch(lambda: run("kreadconfig"), write)


def lxsession(key: str) -> Switch:
    """lxsession watches the user's copy of this file, which starts as the system's."""
    name = f"lxsession/{os.environ.get('DESKTOP_SESSION') or 'LXDE'}/desktop.conf"
    own = places.config().parent / name
    shared = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")

    def find() -> re.Match[str]:
        for file in filter(Path.exists, (own, *(Path(folder, name) for folder in shared))):
            text = file.read_text(errors="surrogateescape")
            if found := re.search(rf"^{re.escape(key)} *= *(.*?) *$", text, re.MULTILINE):
                return found
            break  # the first copy hides the others
        raise Failure(_("I can't find {key} in {path}.").format(key=key, path=own))

    def write(value: str) -> None:
        old = find()
        text = old.string[: old.start(1)] + value + old.string[old.end(1) :]
        replace_file(own, text.encode(errors="surrogateescape"))

    return Switch(lambda: find()[1], write)
