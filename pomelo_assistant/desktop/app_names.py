"""Which installed program a name means. It gives None rather than guess."""

import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pomelo_assistant.desktop.applications import App, default_for, installed
from pomelo_assistant.failure import Failure
from pomelo_assistant.text.disk_cache import cached
from pomelo_assistant.text.normalize import fold, name_key

EVERYDAY_NAMES = Path(__file__).with_name("app_names.toml")
ARTICLE = re.compile(r"^\s*(?:(?:the|my|an?)\s+|我的)")
# As in "VLC media player" or 「Chromium 網頁瀏覽器」, here in their folded form.
DESCRIPTION = re.compile(
    r"(?<=.)(?:(?:web)?browser|(?:网页|网路|网络)?浏览器|(?:media|媒体)?(?:player|播放器)"
    r"|application|app|program|应用程式|应用程序|应用|程式|程序|软体|软件)$"
)
MAKERS = ("google", "mozilla", "libreoffice", "microsoft", "gnome", "xfce", "kde")
SHORTEST_MISSPELT = 6  # letters

Kind = dict[str, Any]  # a table of app_names.toml


def find_app(name: str) -> App | None:
    """`name` is a desktop id, a name in English or Chinese, or an everyday name such as 小算盤."""
    return _directory().find(name)


def find_open_app(name: str) -> App | None:
    """Likewise, but "the terminal" is any terminal with a window, if the usual one has none."""
    directory = _directory()
    usual = directory.find(name)
    others = [app for app in directory.of_the_kind(name) if app != usual]
    if not others or not os.environ.get("DISPLAY"):
        return usual
    from pomelo_assistant.desktop.window_owners import owners
    from pomelo_assistant.desktop.windows import open_windows

    try:
        showing = [app for window in open_windows() for app in owners(window, directory.apps)]
    except Failure:  # which the tool will meet again, and explain
        return usual
    return usual if usual in showing else next((app for app in showing if app in others), usual)


class _Directory:
    def __init__(self, apps: tuple[App, ...]) -> None:
        self.apps = apps
        self._by_id = {app.id: app for app in apps}
        self._own = _index(apps, lambda app: (app.id, *app.names))
        self._derived = _index(apps, _derived_names)
        self._by_category = _index(apps, lambda app: app.categories)
        self._by_outline: dict[tuple[str, int], set[str]] = {}  # first letter and length
        for key in (*self._derived, *self._own, *_kinds()):
            if len(key) >= SHORTEST_MISSPELT and key.isascii() and key.isalpha():
                self._by_outline.setdefault((key[0], len(key)), set()).add(key)

    def find(self, name: str) -> App | None:
        if name in self._by_id:
            return self._by_id[name]
        key = _bare_key(name)
        return (
            self._called(name_key(name))
            or self._called(key)
            or self._called(DESCRIPTION.sub("", key))
            or self._called(self._respelt(key))
        )

    def of_the_kind(self, name: str) -> list[App]:
        """Every program that an everyday name could mean."""
        kind = _kinds().get(_bare_key(name))
        return [*self._members(kind), *self._usual(kind)] if kind else []

    def _called(self, key: str) -> App | None:
        own = self._own.get(key, [])
        if len(own) == 1:
            return own[0]
        if key in _kinds():
            return self._preferred(_kinds()[key], own)
        found = own or self._derived.get(key, [])
        # Two entries of one name are one program installed twice, say as a Flatpak.
        return found[0] if len({app.names[0] for app in found}) == 1 else None

    def _preferred(self, kind: Kind, namesakes: list[App]) -> App | None:
        members = namesakes or self._members(kind)
        if len(members) == 1:
            return members[0]
        if members and "opens" in kind and (default := default_for(kind["opens"])) in members:
            return default
        return next((app for app in self._usual(kind) if not namesakes or app in namesakes), None)

    def _members(self, kind: Kind) -> list[App]:
        return self._by_category.get(name_key(kind.get("category", "")), [])

    def _usual(self, kind: Kind) -> Iterator[App]:
        for key in map(name_key, kind.get("usual", ())):
            yield from self._own.get(key) or self._derived.get(key, [])

    def _respelt(self, key: str) -> str:
        """The known name that `key` is with two letters swapped or an inner one left out."""
        known = [
            name
            for name in self._by_outline.get((key[:1], len(key) + 1), ())
            if any(name[:at] + name[at + 1 :] == key for at in range(1, len(key)))
            and len(key) >= SHORTEST_MISSPELT
        ]
        known += [
            name
            for name in self._by_outline.get((key[:1], len(key)), ())
            for at in range(1, len(key) - 1)
            if name == key[:at] + key[at + 1] + key[at] + key[at + 2 :]
        ]
        return known[0] if len(known) == 1 else ""


def _bare_key(name: str) -> str:
    return name_key(ARTICLE.sub("", fold(name)))


_last: list[_Directory] = []


def _directory() -> _Directory:
    apps = installed()
    if not _last or _last[0].apps is not apps:  # by identity, as hashing them all would be slow
        _last[:] = [_Directory(apps)]
    return _last[0]


def _index(apps: Iterable[App], names: Callable[[App], Iterable[str]]) -> dict[str, list[App]]:
    index: dict[str, list[App]] = {}
    for app in apps:
        for key in {name_key(name) for name in set(names(app))} - {""}:
            index.setdefault(key, []).append(app)
    return index


def _derived_names(app: App) -> Iterator[str]:
    yield from app.generic_names
    yield app.wm_class
    if app.id.count(".") > 1:  # org.gnome.Nautilus
        yield app.id.rpartition(".")[2].removeprefix("desktop")
    if app.executable and app.executable.lower() in app.id.lower():  # not env, flatpak or sh
        yield app.executable
    for name in set(app.names):
        yield DESCRIPTION.sub("", name_key(name))
        maker, _space, rest = name.partition(" ")
        if maker.lower() in MAKERS:
            yield rest


@cache
def _kinds() -> dict[str, Kind]:
    def read() -> dict[str, Kind]:
        kinds = tomllib.loads(EVERYDAY_NAMES.read_text("utf-8")).values()
        return {name_key(name): kind for kind in kinds for name in kind["names"].split("|")}

    return cached("app-names", [EVERYDAY_NAMES, Path(__file__)], read)
