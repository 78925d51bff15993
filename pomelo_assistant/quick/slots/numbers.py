"""Slots of one word that is a number. One that is out of range is refused, never clamped."""

import re

from pomelo_assistant.quick.slots.said import Said

DAY = 24 * 3600
YEAR = 365 * DAY
FRACTIONS = {"1/2": 50, "1/3": 33, "2/3": 67, "1/4": 25, "3/4": 75}


def whole(said: Said) -> int | None:
    return _within(said.words[0], 0, 999_999)


def level(said: Said) -> int | None:
    [word] = said.words
    return FRACTIONS.get(word) or _within(word.removesuffix("%"), 0, 100)


def step(said: Said) -> int | None:
    """How far to turn a dial. "By half" is no number of points."""
    return _within(said.words[0].removesuffix("%"), 0, 100)


def discount(said: Said) -> str | None:
    """What is left to pay: 八折 is 0.8, and 85 折 is 0.85."""
    digits = "".join(said.words).replace(".", "")
    return f"0.{digits}" if digits.isdecimal() and len(digits) < 3 and digits != "10" else None


def days(said: Said) -> int | None:
    count, rest = divmod(seconds(said) or 0, DAY)
    return None if rest else count or None


def ordinal(said: Said) -> int | None:
    """A month, or a day in one."""
    return _within(said.words[0], 1, 31)


def seconds(said: Said) -> int | None:
    return _within(said.words[0].removesuffix("s"), 1, YEAR)


def hour(said: Said) -> str | None:
    """As text, since the 0 of 06:30 says that it is morning."""
    [word] = said.words
    return None if _within(word, 0, 24) is None else word


def dotted(said: Said) -> str | None:
    """The 5.30 of 5.30 pm."""
    return said.words[0] if re.fullmatch(r"[01]?[0-9]\.[0-5][0-9]", said.words[0]) else None


def minute(said: Said) -> int | None:
    return _within(said.words[0], 0, 59)


def _within(word: str, low: int, high: int) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 10 and low <= int(word) <= high else None
