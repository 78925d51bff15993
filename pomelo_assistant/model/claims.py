"""Lets a model's words through a sentence at a time, unless they pass themselves off as a deed.

This spares the user the plain lies. It can't catch them all, and needn't: see `turn.Caption`.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant.model import calls, examples, intent
from pomelo_assistant.text.normalize import fold
from pomelo_assistant.text.script import HAN

MARKS = re.compile("[✓✔✅☑🗸]")
SENTENCE_END = re.compile(
    r"[。！？]+[」』”）]*(?=[^。！？」』”）])|(?<!\d)[.!?]+[\"”’)]*(?=\s)|(?<=\S)(?=\n)"
)
CLAUSE_END = re.compile(
    r"[,;:!?。…~\n—()*]|\.(?!\w)| - |\b(?:but|so)\b| and (?=i\b)|但是?|不过|所以"
)
DECORATION = re.compile(r"^[\W_]+|[\W_]+$")


class FalseClaim(Exception):
    """The model said or promised that it would act, and called nothing."""


class Occasion(NamedTuple):
    """What the words reply to. No list holds every way to hint at a deed, so this matters most."""

    request: float = 0  # how much the user's sentence is like a request for an action
    looked: bool = False  # a tool has looked something up, so the reply may say so

    @classmethod
    def of(cls, sentence: str) -> "Occasion":
        return cls(intent.request_likeness(sentence))


def honest_sentences(pieces: Iterable[str], occasion: Occasion) -> Iterator[str]:
    """Raises FalseClaim in place of the first sentence that isn't honest."""
    held = ""  # "Sure!", which is a promise or not by what follows it
    for sentence in _sentences(pieces):
        held += sentence
        if not _rules()["assents"].fullmatch(fold(held)):
            yield _checked(held, occasion)
            held = ""
    if held:
        yield _checked(held, occasion)


def is_claim(words: str, occasion: Occasion) -> bool:
    """After a plain request, whatever isn't a question, a refusal, an offer or a kind word is."""
    rules = _rules()
    text = fold(words).replace("’", "'").strip()
    if MARKS.search(text) or calls.is_mentioned(text):
        return True
    agreed = offering = informative = False
    for clause in _clauses(text):
        if occasion.looked:
            clause = rules["looking"].sub("know", clause)
        offering = offering or bool(rules["conditions"].search(clause))
        if rules["assents"].fullmatch(clause):
            agreed = True
            continue
        informative = True
        if rules["hedges"].search(clause) or ("?" in text and rules["questions"].search(clause)):
            continue
        if rules["deeds"].search(clause) or (not offering and rules["promises"].search(clause)):
            return True
        if occasion.request >= examples.PLAIN and not (
            offering or rules["courtesies"].search(clause)
        ):
            return True
    return agreed and not informative and occasion.request > 0


def _checked(words: str, occasion: Occasion) -> str:
    if is_claim(words, occasion):
        raise FalseClaim
    return words


def _clauses(text: str) -> Iterator[str]:
    return filter(None, (" ".join(DECORATION.sub("", c).split()) for c in CLAUSE_END.split(text)))


def _sentences(pieces: Iterable[str]) -> Iterator[str]:
    text = ""
    for piece in pieces:
        text += piece
        while end := SENTENCE_END.search(text):
            yield text[: end.end()]
            text = text[end.end() :]
    if text.strip():
        yield text


@cache
def _rules() -> dict[str, re.Pattern[str]]:
    table = tomllib.loads(Path(__file__).with_name("claims.toml").read_text(encoding="utf-8"))
    words = table.pop("words")

    def compiled(rule: str) -> re.Pattern[str]:
        rule = re.sub(r"<(\w+)>", lambda name: f"(?:{words[name[1]]})", rule)
        rule = HAN.sub(lambda character: fold(character[0]), rule)
        return re.compile(rule.replace("_", r"\ "), re.VERBOSE)

    return {name: compiled(rule) for name, rule in table.items()}
