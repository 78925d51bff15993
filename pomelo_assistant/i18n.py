"""Which language Pomi speaks, and gettext for it."""

import gettext
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Literal

from pomelo_assistant import settings

Language = Literal["zh_TW", "zh_CN", "en"]
OTHER_NAMES = {"ja": "ポミ", "ko": "포미"}  # on desktops whose language it doesn't speak yet

_spoken: ContextVar[Language | None] = ContextVar("spoken", default=None)


def desktop_language() -> Language:
    locale = _locale()
    if re.match("zh[-_](cn|sg|hans)", locale, re.IGNORECASE):
        return "zh_CN"
    return "zh_TW" if locale.lower().startswith("zh") else "en"


def language() -> Language:
    """The language of the sentence being answered, or else the desktop's."""
    return _spoken.get() or desktop_language()


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    token = _spoken.set(chosen)
    try:
        yield
    finally:
        _spoken.reset(token)


def _(message: str) -> str:
    translated = _catalog(language()).gettext(message)
    if "Pomi" in translated:
        return translated.replace("Pomi", OTHER_NAMES.get(_locale()[:2], "Pomi"))
    return translated


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message in a table, to be translated with `_` where it is shown."""
    return message


def _locale() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return settings.LANGUAGE.get() or next(filter(None, variables), "")


@cache
def _catalog(chosen: Language) -> gettext.NullTranslations:
    folder = Path(__file__).parent / "locale"
    return gettext.translation("pomelo-assistant", folder, [chosen], fallback=True)
