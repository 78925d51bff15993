"""Parses a rule's `if` into the nested lists of pet/script/facts.py."""

import math
import re
from collections.abc import Iterator

from pomelo_assistant.i18n import _
from pomelo_assistant.pet.script.facts import Condition
from pomelo_assistant.scripts.words import Mistake, Word, Words, unknown

DEEPEST = 30
HOUR, DAY = 3600, 86400
EVER = 10**13  # beyond any number that can be written

TOUCHES = ("click", "hover", "drag")
PLAIN: dict[str, Condition] = {
    "partner_active": ["flag", "partner_active"],
    "partner_idle": ["not", ["flag", "partner_active"]],
    "fullscreen": ["flag", "fullscreen"],
    "locked": ["flag", "locked"],
    "media_playing": ["flag", "media"],
    "notification": ["event", "notification", ""],
    **{touch: ["event", touch, ""] for touch in TOUCHES},
    **{
        f"{touch}_on_{part}": ["event", touch, part]
        for touch in TOUCHES
        for part in ("head", "ear", "body")
    },
}
# What each is measured on, and how many seconds of that one of it is.
MEASURES = {
    "idle": ("idle", 1),
    "idle_seconds": ("idle_seconds", 1),
    "hour": ("clock", HOUR),
    "time": ("clock", 60),
}
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
PERIODS: dict[str, dict[str, Condition]] = {
    "time_of_day": {
        "morning": ["range", "clock", 5 * HOUR, 12 * HOUR],
        "afternoon": ["range", "clock", 12 * HOUR, 18 * HOUR],
        "evening": ["range", "clock", 18 * HOUR, 22 * HOUR],
        "night": ["not", ["range", "clock", 5 * HOUR, 22 * HOUR]],
    },
    "day_is": {
        **{day: ["range", "week", n * DAY, (n + 1) * DAY] for n, day in enumerate(DAYS)},
        "weekday": ["range", "week", 0, 5 * DAY],
        "weekend": ["range", "week", 5 * DAY, 7 * DAY],
    },
}
NAMES = (*PLAIN, *MEASURES, *PERIODS, "window_is")


def parse(source: str) -> Condition:
    words = Words(source)
    condition = _joined(words, "or", 0)
    if words.next.kind != "end":
        raise words.wanted(_("AND or OR"))
    return condition


def leaves(condition: Condition) -> Iterator[Condition]:
    if condition[0] in ("and", "or", "not"):
        for part in condition[1:]:
            yield from leaves(part)
    else:
        yield condition


def _joined(words: Words, joint: str, depth: int) -> Condition:
    """AND binds more tightly than OR."""
    parts: list[Condition] = []
    while not parts or words.skip(joint):
        parts.append(_joined(words, "and", depth) if joint == "or" else _single(words, depth))
    return [joint, *parts] if len(parts) > 1 else parts[0]


def _single(words: Words, depth: int) -> Condition:
    if depth > DEEPEST:
        raise Mistake(_("this is nested too deeply"), words.next.at)
    if words.skip("not"):
        return ["not", _single(words, depth + 1)]
    if words.skip("("):
        inner = _joined(words, "or", depth + 1)
        words.expect(")")
        return inner
    if words.next.kind != "name" or words.next.value in ("and", "or"):
        raise words.wanted(_("a condition"))
    name = words.take()
    if name.value in PLAIN:
        return PLAIN[name.value]
    if name.value in MEASURES:
        return _comparison(words, name.value)
    if name.value == "window_is":
        return ["window", _argument(words).value]
    if name.value not in PERIODS:
        raise unknown(name.value, NAMES, name.at)
    period, periods = _argument(words), PERIODS[name.value]
    if period.value.casefold() not in periods:
        raise unknown(period.value, periods, period.at)
    return periods[period.value.casefold()]


def _argument(words: Words) -> Word:
    bracketed = not (words.skip("==") or words.skip(":")) and words.skip("(")
    word = words.next
    bare = word.kind == "name" and word.value not in ("and", "or", "not")
    if not (bare or (word.kind == "text" and word.value.strip())):
        raise words.wanted(_("a name in quotes"))
    words.take()
    if bracketed:
        words.expect(")")
    return word._replace(value=word.value.strip())


def _comparison(words: Words, name: str) -> Condition:
    """Measures are whole numbers, so each comparison is a range."""
    sign = next(filter(words.skip, ("<", "<=", ">", ">=", "==", "!=")), None)
    if not sign:
        raise words.wanted(_("a comparison, such as >"))
    number = _minutes(words) if name == "time" else _number(words, name)
    least, above = math.ceil(number), math.floor(number) + 1
    spans = {"<": (0, least), "<=": (0, above), ">": (above, None), ">=": (least, None)}
    low, high = spans.get(sign, (least, above))
    quantity, unit = MEASURES[name]
    within = ["range", quantity, low * unit, EVER if high is None else high * unit]
    return ["not", within] if sign == "!=" else within


def _number(words: Words, name: str) -> float:
    if name == "hour" and not (words.next.value.isdecimal() and float(words.next.value) <= 24):
        raise words.wanted(_("an hour from 0 to 24"))
    if words.next.kind != "number":
        raise words.wanted(_("a number"))
    return words.take().number


def _minutes(words: Words) -> int:
    found = re.fullmatch(r"([01]?\d|2[0-3])[:：]([0-5]\d)", words.next.value)
    if not found:
        raise words.wanted(_("a time, such as 22:30"))
    words.take()
    return 60 * int(found[1]) + int(found[2])
