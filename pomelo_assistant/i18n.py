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

_spoken: ContextVar[Language | None] = ContextVar("spoken", default=None)


def desktop_language() -> Language:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    locale = settings.LANGUAGE.get() or next(filter(None, variables), "")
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
    return _catalog(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message in a table, to be translated with `_` where it is shown."""
    return message


@cache
def _catalog(chosen: Language) -> gettext.NullTranslations:
    folder = Path(__file__).parent / "locale"
    return gettext.translation("pomelo-assistant", folder, [chosen], fallback=True)
