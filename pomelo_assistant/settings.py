"""Every setting, declared once: its key, its default and the values it takes."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

from pomelo_assistant import settings_file
from pomelo_assistant.failure import warn
from pomelo_assistant.keys import Shortcut

T = TypeVar("T")


class Setting(Generic[T]):
    def __init__(self, key: str, default: T, parse: Callable[[str], T]) -> None:
        self.key = key
        self.default = default
        self._parse = parse
        self._reported = ""

    def get(self) -> T:
        """The value in the file now. A bad one is reported once and gives the default."""
        text = settings_file.read().get(self.key)
        if not text:
            return self.default
        try:
            return self._parse(text)
        except ValueError:
            self._report(text)
            return self.default

    def is_set(self) -> bool:
        return bool(settings_file.read().get(self.key))

    def set(self, value: T) -> None:
        settings_file.write(self.key, str(int(value) if isinstance(value, bool) else value))

    def _report(self, text: str) -> None:
        from pomelo_assistant.i18n import _  # which itself reads a setting

        if text != self._reported:
            self._reported = text
            message = _("{key} can't be “{value}”, so the default is used.")
            warn(message.format(key=self.key, value=text))


def flag(text: str) -> bool:
    if text.lower() in ("1", "true", "yes", "on"):
        return True
    if text.lower() in ("0", "false", "no", "off"):
        return False
    raise ValueError(text)


def between(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not low <= int(text) <= high:
            raise ValueError(text)
        return int(text)

    return parse


def colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(text)
    return text.lower()


DARK = Setting("appearance.dark", False, flag)
ACCENT = Setting("appearance.accent", "", colour)
FONT = Setting("appearance.font", "", str)
DO_NOT_DISTURB = Setting("notify.dnd", False, flag)
LANGUAGE = Setting("region.lang", "", str)

PET = Setting("assistant.pet", True, flag)
GREETED = Setting("assistant.greeted", False, flag)
WANDER = Setting("assistant.wander", True, flag)
SIZE = Setting("assistant.size", 130, between(60, 400))
STYLE = Setting("assistant.style", 0, between(0, 5))
LOOK = Setting("assistant.look", 0, between(0, 2))
EYES_FOLLOW_ACCENT = Setting("assistant.eye_follow", True, flag)
EYE_COLOUR = Setting("assistant.eye_color", "", colour)
HOTKEY = Setting("assistant.hotkey", Shortcut(("Super", "Shift"), "space"), Shortcut.parse)

SOUND_EFFECTS = Setting("assistant.sfx", True, flag)
TIMBRE = Setting("assistant.sfx_style", 0, between(0, 2))
VOLUME = Setting("assistant.volume", 60, between(0, 100))

QUICK = Setting("assistant.quick", True, flag)
CITY = Setting("assistant.city", "", str)
WEATHER_SERVER = Setting("assistant.weather_server", "https://wttr.in", str)
MODEL = Setting("assistant.model", "", str)
SERVER = Setting("assistant.server", "", str)
MIRROR = Setting("assistant.mirror", "", str)
IDLE_MINUTES = Setting("assistant.idle_minutes", 10, between(1, 24 * 60))
