"""Slots of one word that is a number. One that is out of range is refused, never clamped."""

from pomelo_assistant.quick.slots.said import Said

YEAR = 365 * 24 * 3600
FRACTIONS = {"1/2": 50, "1/3": 33, "2/3": 67, "1/4": 25, "3/4": 75}


def whole(said: Said) -> int | None:
    return _within(said.words[0], 0, 999_999)


def level(said: Said) -> int | None:
    [word] = said.words
    return FRACTIONS.get(word) or _within(word.removesuffix("%"), 0, 100)


def seconds(said: Said) -> int | None:
    return _within(said.words[0].removesuffix("s"), 1, YEAR)


def hour(said: Said) -> str | None:
    """As text, since the 0 of 06:30 says that it is morning."""
    [word] = said.words
    return None if _within(word, 0, 24) is None else word


def minute(said: Said) -> int | None:
    return _within(said.words[0], 0, 59)


def _within(word: str, low: int, high: int) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 10 and low <= int(word) <= high else None
