"""The kinds of slot that a template may have. Each reads its words, or gives None to refuse."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pomelo_assistant.quick.slots import dictation, names, numbers, sums
from pomelo_assistant.quick.slots.said import QUOTES, Said
from pomelo_assistant.tools.outcome import Value

ANY_LENGTH = 1 << 20


class Kind(NamedTuple):
    read: Callable[[Said], Value | None]
    longest: int = 1  # words
    starts: Callable[[str], object] | None = None  # a quick test of the first word
    cost: int = 0  # between readings that are otherwise alike, the cheaper is tried first
    verbatim: bool = False  # its first word belongs to it, even if it could be a filler
    ends: frozenset[str] | None = None  # what its last word may be


_quotes = frozenset("".join(QUOTES))
_number = re.compile("[0-9]").match
_duration = re.compile("[0-9][0-9.]*s").fullmatch

KINDS = {
    "number": Kind(numbers.whole, starts=_number),
    "level": Kind(numbers.level, starts=_number),
    "seconds": Kind(numbers.seconds, starts=_duration),
    "step": Kind(numbers.step, starts=_number),
    "discount": Kind(numbers.discount, 2, _number),
    "days": Kind(numbers.days, starts=_duration),
    "ordinal": Kind(numbers.ordinal, starts=_number),
    "hour": Kind(numbers.hour, starts=_number),
    "dotted": Kind(numbers.dotted, starts=_number),
    "minute": Kind(numbers.minute, starts=_number),
    "sum": Kind(sums.calculation, 200, sums.can_start),
    "operand": Kind(sums.operand, 40, sums.can_start, 1),
    "quotient": Kind(sums.quotient, starts=_number),
    "addends": Kind(sums.addends, 40, _number, 1),
    "app": Kind(names.app, 12, cost=1),
    "window": Kind(names.app_with_window, 12, cost=1),
    "site": Kind(names.site, 8, cost=2),
    "url": Kind(names.url, 1000, re.compile("[a-z0-9]").match, 4),
    "city": Kind(names.city, 10, cost=1),
    "file": Kind(names.file, 60, cost=3),
    "name": Kind(dictation.new_name, 60, cost=4, verbatim=True),
    "label": Kind(dictation.label, 6, cost=5, verbatim=True),
    "task": Kind(dictation.task, 300, cost=5, verbatim=True),
    "event": Kind(dictation.event, 30, cost=6, verbatim=True),
    "query": Kind(dictation.query, 300, cost=5, verbatim=True),
    "topic": Kind(dictation.topic, 60, cost=6, verbatim=True),
    "wanted": Kind(dictation.wanted, 30, cost=4, verbatim=True),
    "filename": Kind(dictation.filename, 30, cost=4, verbatim=True),
    "text": Kind(dictation.text, ANY_LENGTH, cost=5, verbatim=True),
    "anything": Kind(lambda said: said.typed, ANY_LENGTH),
    "quotation": Kind(dictation.quotation, ANY_LENGTH, _quotes.__contains__, 5, True, _quotes),
    "line": Kind(dictation.line, 500, cost=5, verbatim=True),
}
