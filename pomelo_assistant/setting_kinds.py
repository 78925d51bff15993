"""The kinds of setting: how each reads its line of the file, and what it does with a bad one."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import Generic, TypeVar

from pomelo_assistant import places, settings_file
from pomelo_assistant.failure import warn
from pomelo_assistant.keys import Shortcut

T = TypeVar("T")


class Setting(ABC, Generic[T]):
    def __init__(self, key: str, default: T, label: str = "", help: str = "") -> None:
        self.key = key
        self.default = default
        self.label = label
        self.help = help
        self._reported: str | None = None

    @abstractmethod
    def parse(self, text: str) -> T:
        """Raises ValueError for a bad value."""

    def instead_of(self, _text: str) -> T:
        return self.default

    def spell(self, value: T) -> str:
        return str(value)

    def get(self) -> T:
        """The value in the file now. A bad one is reported once."""
        text = self._text()
        try:
            return self.parse(text) if text else self.default
        except ValueError:
            if text != self._reported:
                self._reported = text
                warn(self.problem())
            return self.instead_of(text)

    def is_set(self) -> bool:
        return bool(self._text())

    def set(self, value: T) -> None:
        from pomelo_assistant.desktop.preferences import announce_pomelo_settings

        settings_file.write(self.key, self.spell(value))
        announce_pomelo_settings()

    def problem(self) -> str | None:
        """What is wrong with the value in the file, if anything."""
        from pomelo_assistant.i18n import _  # which itself reads a setting

        text = self._text()
        try:
            if text:
                self.parse(text)
        except ValueError:
            used = self.instead_of(text)
            message = _("{key} can't be “{value}”, so the default is used.")
            if used != self.default:
                message = _("{key} can't be “{value}”, so {used} is used.")
            return message.format(key=self.key, value=settings_file.excerpt(text), used=used)
        return None

    def _text(self) -> str:
        """People put quotes round a path or a name, though the file needs none."""
        text = settings_file.read().get(self.key, "")
        is_quoted = len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”")
        return text[1:-1] if is_quoted else text


class Flag(Setting[bool]):
    def parse(self, text: str) -> bool:
        if text.lower() in ("1", "true", "yes", "on"):
            return True
        if text.lower() in ("0", "false", "no", "off"):
            return False
        raise ValueError(text)

    def spell(self, value: bool) -> str:
        return str(int(value))


class Number(Setting[int]):
    def __init__(self, key: str, default: int, label: str, help: str, low: int, high: int) -> None:
        super().__init__(key, default, label, help)
        self.low, self.high = low, high

    def parse(self, text: str) -> int:
        if not self.low <= int(text) <= self.high:
            raise ValueError(text)
        return int(text)


class Percentage(Number):
    def __init__(self, key: str, default: int, label: str, help: str = "") -> None:
        super().__init__(key, default, label, help, 0, 100)


class Choice(Number):
    """A number with a name for each usual value."""

    def __init__(
        self, key: str, default: int, label: str, help: str = "", *, names: Mapping[int, str]
    ) -> None:
        super().__init__(key, default, label, help, min(names), max(names))
        self.names = names


class Size(Choice):
    """In pixels. The file may give one that has no name, and an absurd one is clamped."""

    def __init__(self, key: str, default: int, label: str, names: Mapping[int, str]) -> None:
        super().__init__(key, default, label, names=names)
        self.low, self.high = 60, 400

    def instead_of(self, text: str) -> int:
        try:
            return round(min(max(float(text), self.low), self.high))
        except ValueError:
            return self.default


class Text(Setting[str]):
    def parse(self, text: str) -> str:
        text.encode()  # a line that isn't UTF-8 fails here
        if "\0" in text:
            raise ValueError(text)
        return text


class Word(Text):
    """One of `names`, of which the first is the default."""

    def __init__(self, key: str, label: str, help: str, names: Mapping[str, str]) -> None:
        super().__init__(key, next(iter(names)), label, help)
        self.names = names

    def parse(self, text: str) -> str:
        if text.lower() not in self.names:
            raise ValueError(text)
        return text.lower()


class Address(Text):
    """Where a secret is sent."""


class Secret(Setting[str]):
    """Every text is a good value, so that no message ever quotes one."""

    def parse(self, text: str) -> str:
        return text

    def set(self, value: str) -> None:
        self._hide_file()
        super().set(value)

    def protect(self) -> None:
        """An editor, or another program of the desktop, may have saved the file for all to read."""
        if self.is_set():
            self._hide_file()

    @staticmethod
    def _hide_file() -> None:
        with suppress(OSError):
            if (mode := places.settings_file().stat().st_mode) & 0o077:
                places.settings_file().chmod(mode & 0o700)


class File(Text):
    """A file of the user's own, or else one of `names`. The empty name is the default."""

    def __init__(self, key: str, label: str, help: str, names: Mapping[str, str]) -> None:
        super().__init__(key, "", label, help)
        self.names = names

    def parse(self, text: str) -> str:
        return text.lower() if text.lower() in self.names else super().parse(text)


class Colour(Setting[str]):
    """Any `#rrggbb`, of which those in `names` are offered."""

    def __init__(self, key: str, label: str = "", names: Mapping[str, str] | None = None) -> None:
        super().__init__(key, "", label)
        self.names = names or {}

    def parse(self, text: str) -> str:
        if not re.fullmatch("#[0-9a-fA-F]{6}", text):
            raise ValueError(text)
        return text.lower()


class Keys(Setting[Shortcut]):
    def parse(self, text: str) -> Shortcut:
        return Shortcut.parse(text)
