"""The part of a sentence that a slot covers."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from pomelo_assistant.text.normalize import Sentence

if TYPE_CHECKING:
    from pomelo_assistant.quick.grammar import Grammar

Arguments = dict[str, Any]
QUOTES = ("「」", "『』", "“”", '""', "''", "‘’", "《》", "＂＂")
HIDDEN = re.compile(r"(?:^|/)\.(?!/)")  # forbidden anyway, so not worth a look at the disk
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
        return not (JOINED.match(text, end - 1) or (start and JOINED.match(text, start - 1)))

    def shows(self, sign: str) -> bool:
        return self.grammar.shows(sign, self.words)


def quoted(text: str) -> str | None:
    """What is inside, if all of `text` is one quotation."""
    if len(text) < 2 or text[0] + text[-1] not in QUOTES:
        return None
    inside = text[1:-1]
    return inside if text[-1] not in inside or text[-1] in "'’" else None
