"""The template language: words, `(a|b)`, `[optional]`, `<rule>`, `{slot}` and `{name=value}`."""

import re
from typing import NamedTuple

from pomelo_assistant.i18n import _
from pomelo_assistant.text.normalize import words_of
from pomelo_assistant.tools.outcome import Value

PART = re.compile(r"<\w+>|\{[^{}]+\}|[^()\[\]|<>{}]+|.", re.DOTALL)
CLOSERS = {"(": ")", "[": "]"}


class Mistake(ValueError):
    """A template can't be used. The message is translated."""


class Rule(NamedTuple):
    name: str


class Either(NamedTuple):
    options: tuple[tuple["Item", ...], ...]


Item = str | Rule | Either  # a string is a word, or a slot or value with its braces


def parse(template: str) -> Either:
    return _options(PART.findall(template)[::-1], "")


def _options(parts: list[str], closer: str) -> Either:
    """Takes from `parts`, which are in reverse, up to `closer` or else to the end."""
    options: list[list[Item]] = [[]]
    while (part := parts.pop() if parts else "") != closer:
        if part == "|":
            options.append([])
        elif part in CLOSERS:
            options[-1].append(_options(parts, CLOSERS[part]))
        elif not part:
            raise Mistake(_("“{mark}” is missing").format(mark=closer))
        elif part in ")]<>{}":
            raise Mistake(_("“{mark}” is out of place").format(mark=part))
        elif part[0] == "<":
            options[-1].append(Rule(part[1:-1]))
        else:
            options[-1] += [part] if part[0] == "{" else words_of(part)
    return Either((*map(tuple, options), *([()] if closer == "]" else [])))


def marker(label: str) -> tuple[str, bool, Value]:
    """The argument in `{name:kind}` or `{name=value}`, whether it is a slot, and the rest."""
    argument, equals, value = (part.strip() for part in label[1:-1].partition("="))
    if not equals:
        argument, _colon, kind = argument.partition(":")
        return argument.strip(), True, (kind or argument).strip()
    if re.fullmatch(r"[-+]?[0-9]{1,9}", value):
        return argument, False, int(value)
    return argument, False, {"true": True, "false": False}.get(value, value)
