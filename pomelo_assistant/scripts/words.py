"""Cuts a rule's `if` or `then` into words, and says where a mistake in it is."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from pomelo_assistant.i18n import _

LONGEST = 5000  # characters
UNITS = {"s": 1, "m": 60, "h": 3600}

# What a Chinese input method gives for ASCII. Each stays one character, so that places hold.
HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "＂＇＼"}
WORD = re.compile(
    r"""\s*+(?:
      (?P<text> '(?:\\.|'(?=[a-z])|[^'\\])*' | "(?:\\.|[^"\\])*"
              | ‘(?:’(?=[a-z])|[^’])*’ | “[^”]*” | 「[^」]*」 )
    | (?P<time> [0-9]{1,2}:[0-9]{2}\b )
    | (?P<number> [0-9]{1,9}(?:\.[0-9]{1,9})?[smhSMH]?\b )
    | (?P<name> \w+ )
    | (?P<sign> [<>=!]= | && | \|\| | [^\s'"‘“「] )
    | (?P<unclosed> \S )
    )""",
    re.VERBOSE | re.DOTALL,
)
SYNONYMS = {
    "&&": "and",
    "||": "or",
    "!": "not",
    "=": "==",
    "≥": ">=",
    "≤": "<=",
    "、": ",",
    ";": ",",
}


class Mistake(Exception):
    def __init__(self, message: str, at: int | None = None) -> None:
        """`at` counts characters into the string that holds it."""
        super().__init__(message)
        self.at = at


class Word(NamedTuple):
    kind: str  # a group of WORD, or "end"
    value: str  # without its quotes, or else in lower case
    at: int

    @property
    def number(self) -> float:
        unit = self.value[-1]
        return float(self.value[:-1]) * UNITS[unit] if unit in UNITS else float(self.value)


class Words:
    def __init__(self, source: str) -> None:
        if len(source) > LONGEST:
            raise Mistake(_("must be a text of 1 to {most} characters").format(most=LONGEST))
        self._words = [Word("end", "", len(source.rstrip()))]
        found = WORD.finditer(source.rstrip().translate(HALF_WIDTH))
        self._words += reversed([_word(source, each) for each in found])

    @property
    def next(self) -> Word:
        return self._words[-1]

    def take(self) -> Word:
        return self._words.pop() if len(self._words) > 1 else self.next

    def skip(self, value: str) -> bool:
        """Takes the next word if it is this sign or name."""
        found = self.next.value == value and self.next.kind != "text"
        if found:
            self.take()
        return found

    def expect(self, value: str) -> None:
        if not self.skip(value):
            raise self.wanted(f"“{value}”")

    def wanted(self, what: str) -> Mistake:
        word = self.next
        if word.kind == "end":
            return Mistake(_("{what} is missing at the end").format(what=what), word.at)
        message = _("{what} should come here, not “{found}”")
        return Mistake(message.format(what=what, found=shown(word.value)), word.at)


def shown(text: str) -> str:
    """Short, and with nothing that a terminal would obey."""
    return repr(text[:40])[1:-1]


def unknown(name: str, known: Iterable[str], at: int | None = None) -> Mistake:
    names = list(known)
    if close := get_close_matches(name[:40], names, 1, 0.7):
        message = _("“{name}” is unknown; did you mean “{close}”?")
        return Mistake(message.format(name=shown(name), close=close[0]), at)
    message = _("“{name}” is unknown; the choices are {names}")
    return Mistake(message.format(name=shown(name), names=", ".join(names)), at)


def _word(source: str, found: re.Match[str]) -> Word:
    kind = str(found.lastgroup)
    at, end = found.span(kind)
    if kind == "unclosed":
        raise Mistake(_("this quotation mark is never closed"), at)
    if kind == "text":
        return Word(kind, re.sub(r"""\\(['"\\])""", r"\1", source[at + 1 : end - 1]), at)
    return Word(kind, SYNONYMS.get(found[kind], found[kind].casefold()), at)
