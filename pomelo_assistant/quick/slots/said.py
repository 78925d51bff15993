"""The part of a sentence that a slot covers."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from pomelo_assistant.text.normalize import Sentence

if TYPE_CHECKING:
    from pomelo_assistant.quick.grammar import Grammar

Arguments = dict[str, Any]
QUOTES = ("「」", "『』", "“”", '""', "''", "‘’", "《》", "＂＂")
JOINED = re.compile("[-.a-zA-Z0-9][-a-zA-Z0-9]")


class Said(NamedTuple):
    sentence: Sentence
    first: int
    stop: int
    grammar: "Grammar"

    @property
    def words(self) -> list[str]:
        return self.sentence.words[self.first : self.stop]

    @property
    def typed(self) -> str:
        start, end = self.sentence.span(self.first, self.stop)
        return self.sentence.original[start:end]

    def is_whole(self) -> bool:
        """Not so for the `1.txt` of `a1.txt`, or for anything else cut out of a longer name."""
        start, end = self.sentence.span(self.first, self.stop)
        text = self.sentence.original
        pairs = (text[max(start - 1, 0) : start + 1] if start else "", text[end - 1 : end + 1])
        return not any(map(JOINED.fullmatch, pairs))

    def shows(self, sign: str) -> bool:
        return self.grammar.shows(sign, self.words)


def quoted(text: str) -> str | None:
    """What is inside, if all of `text` is one quotation."""
    inside = text[1:-1]
    whole = len(text) > 1 and text[0] + text[-1] in QUOTES
    return inside if whole and (text[-1] not in inside or text[-1] in "'’") else None
