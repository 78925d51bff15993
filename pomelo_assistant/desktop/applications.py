"""The installed programs, which one opens what, and starting them."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _, language
from pomelo_assistant.storage import replace_file

CACHE_VERSION = 1
WATCH_SECONDS = 0.2  # a missing library ends a program well within this
CONNECTED_SECONDS = 0.04  # one that has kept a connection for this long is up
PATIENT_SECONDS = 2  # a big program can take this long to find that there is no display
# What decides which entries there are, and which of them are shown.
VARIABLES = ("HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS", "XDG_CURRENT_DESKTOP", "PATH")

Environment = tuple[str, ...]


class App(NamedTuple):
    id: str  # without .desktop
    names: tuple[str, ...]  # in English, zh_TW and zh_CN
    generic_names: tuple[str, ...] = ()  # likewise, or none
    categories: tuple[str, ...] = ()
    executable: str = ""  # without its folder
    wm_class: str = ""
    path: str = ""

    @property
    def name(self) -> str:
        return self.names[("en", "zh_TW", "zh_CN").index(language())]


def installed() -> tuple[App, ...]:
    """What a menu would show. The same tuple is returned until something is (un)installed."""
    environment = _environment()
    return _installed(environment, _stamps(_folders(environment)))


def default_for(mime_type: str) -> App | None:
    environment = _environment()
    return _default(mime_type, environment, _stamps(_folders(environment) + _choices(environment)))


def opener(mime_type: str, category: str) -> App | None:
    """The default program for the type, or else any in the category."""
    return default_for(mime_type) or next(
        (a for a in installed() if category in a.categories), None
    )


def launch(app: App, uris: Sequence[str] = ()) -> None:
    """The program outlives us and shares nothing with us. One that dies at once is a Failure."""
    _start("entry", app.path, *uris, name=app.name, patient=False)


def launch_command(*command: str, patient: bool = False) -> None:
    """Likewise, for a fixed program that needs no desktop entry. `patient` watches for longer."""
    _start("command", *command, name=command[0], patient=patient)


def _start(*arguments: str, name: str, patient: bool) -> None:
    from pomelo_assistant.desktop.commands import ending

    headless = not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    watch = [PATIENT_SECONDS] * 2 if patient or headless else [WATCH_SECONDS, CONNECTED_SECONDS]
    if status := _script("launcher.py", *map(str, watch), *arguments, name=name):
        message = _("{name} quit as soon as it started ({ending}).")
        if headless:
            message = _("{name} couldn't start ({ending}). There is no desktop here to show it on.")
        raise Failure(message.format(name=name, ending=ending(status)))


@lru_cache(maxsize=1)
def _installed(environment: Environment, stamps: tuple[int, ...]) -> tuple[App, ...]:
    return tuple(map(_app, _remembered(["installed"], environment, stamps)))


@lru_cache(maxsize=32)
def _default(mime_type: str, environment: Environment, stamps: tuple[int, ...]) -> App | None:
    fields = _remembered(["default", mime_type], environment, stamps)
    return _app(fields) if fields else None


def _remembered(question: list[str], environment: Environment, stamps: tuple[int, ...]) -> Any:
    """Gio's answer, from the disk if no entry has been touched since it was given."""
    entries = [
        f"{folder}/{name}"
        for top in _folders(environment)
        for folder, _subfolders, names in os.walk(top)
        for name in names
    ]
    state = [CACHE_VERSION, *environment, *stamps, sum(_stamps(entries))]
    file = places.cache() / "applications" / f"{'-'.join(question).replace('/', '-')}.json"
    with suppress(OSError, ValueError):
        match json.loads(file.read_bytes()):
            case [earlier, answer] if earlier == state:
                return answer
    answer = _script("gio_errand.py", *question, name="Gio")
    with suppress(OSError):
        replace_file(file, json.dumps([state, answer]).encode())
    return answer


def _script(file: str, *arguments: str, name: str) -> Any:
    from pomelo_assistant.desktop.commands import run

    script = (sys.executable, "-P", str(Path(__file__).with_name(file)))
    return json.loads(
        run(*script, *arguments, package="python3", seconds=15, name=name, localized=True)
    )


def _app(fields: list[Any]) -> App:
    return App._make(tuple(field) if isinstance(field, list) else field for field in fields)


def _environment() -> Environment:
    return tuple([os.environ.get(name, "") for name in VARIABLES])


@lru_cache(maxsize=1)
def _folders(environment: Environment) -> tuple[str, ...]:
    home, own, shared, *_others = environment
    roots = [own or f"{home}/.local/share", *(shared or "/usr/local/share:/usr/share").split(":")]
    return tuple(f"{root}/applications" for root in roots if root)


def _choices(environment: Environment) -> tuple[str, ...]:
    """The files that say which program opens what."""
    home, _own, _shared, desktops, _path = environment
    own = os.environ.get("XDG_CONFIG_HOME") or f"{home}/.config"
    shared = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    prefixes = ["", *(f"{desktop}-" for desktop in desktops.lower().split(":") if desktop)]
    return tuple(f"{root}/{prefix}mimeapps.list" for root in (own, *shared) for prefix in prefixes)


def _stamps(paths: Iterable[str]) -> tuple[int, ...]:
    stamps = []
    for path in paths:
        try:
            stamps.append(os.stat(path).st_ctime_ns)  # noqa: PTH116 (on every sentence's path)
        except OSError:
            stamps.append(0)
    return tuple(stamps)
