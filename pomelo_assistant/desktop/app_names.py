"""Which installed program a name means. It gives None rather than guess."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pomelo_assistant.desktop.applications import App, default_for, installed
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


class _Directory:
    def __init__(self, apps: tuple[App, ...]) -> None:
        self.apps = apps
        self._by_id = {app.id: app for app in apps}
        self._own = _index(apps, lambda app: (app.id, *app.names))
        self._derived = _index(apps, _derived_names)
        self._by_category = _index(apps, lambda app: app.categories)
        self._by_letters = {
            "".join(sorted(key)): key for key in (*self._derived, *self._own, *_kinds())
        }

    def find(self, name: str) -> App | None:
        if name in self._by_id:
            return self._by_id[name]
        key = name_key(ARTICLE.sub("", fold(name)))
        return (
            self._called(name_key(name))
            or self._called(key)
            or self._called(DESCRIPTION.sub("", key))
            or self._called(self._respelt(key))
        )

    def _called(self, key: str) -> App | None:
        own = self._own.get(key, [])
        if len(own) == 1:
            return own[0]
        if key in _kinds():
            return self._of_kind(_kinds()[key], own)
        found = own or self._derived.get(key, [])
        # Two entries of one name are one program installed twice, say as a Flatpak.
        return found[0] if len({app.names[0] for app in found}) == 1 else None

    def _of_kind(self, kind: Kind, namesakes: list[App]) -> App | None:
        members = namesakes or self._by_category.get(name_key(kind.get("category", "")), [])
        if len(members) == 1:
            return members[0]
        if members and "opens" in kind and (default := default_for(kind["opens"])) in members:
            return default
        for usual in kind.get("usual", ()):
            key = name_key(usual)
            for app in self._own.get(key) or self._derived.get(key, []):
                if not namesakes or app in namesakes:
                    return app
        return None

    def _respelt(self, key: str) -> str:
        """The known name that `key` is with two neighbouring letters swapped, or nothing."""
        known = self._by_letters.get("".join(sorted(key)), "")
        if len(known) < SHORTEST_MISSPELT or not known.isascii():
            return ""
        differing = [at for at, letter in enumerate(key) if letter != known[at]]
        return known if len(differing) == 2 and differing[1] - differing[0] == 1 else ""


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
