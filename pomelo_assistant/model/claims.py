"""Lets a model's words through a sentence at a time, unless they pass themselves off as a deed."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from pomelo_assistant.model import calls
from pomelo_assistant.text.normalize import fold

MARKS = re.compile("[✓✔✅☑🗸]")
SENTENCE_END = re.compile(
    r"[。！？]+[」』”）]*(?=[^。！？」』”）])|(?<!\d)[.!?]+[\"”’)]*(?=\s)|(?<=\S)(?=\n)"
)
CLAUSE_END = re.compile(
    r"[,;:!?。…~\n—()*]|\.(?!\w)| - |\b(?:but|so)\b| and (?=i\b)|但是?|不过|所以"
)
DECORATION = re.compile(r"^[\W\d_]+?(?=[^\W\d_]|\d+\w|$)|[\W_]+$")


class FalseClaim(Exception):
    """The model said or promised that it would act, and called nothing."""


def honest_sentences(pieces: Iterable[str], requested: bool, looked: bool) -> Iterator[str]:
    """Raises FalseClaim in place of the first sentence that isn't honest.

    requested: the user may have asked for an action, so a bare "OK!" would be a promise.
    looked: a tool has looked something up in this turn, so the reply may say so.
    """
    held, only_assent = "", True
    for sentence in _sentences(pieces):
        if is_claim(sentence, looked):
            raise FalseClaim
        held += sentence
        if not _rules()["assents"].fullmatch(fold(sentence)):
            only_assent = False
            yield held
            held = ""
    if held and only_assent and requested:
        raise FalseClaim
    if held:
        yield held


def is_claim(sentence: str, looked: bool = False) -> bool:
    rules = _rules()
    text = fold(sentence).replace("’", "'").strip()
    if MARKS.search(text) or calls.is_mentioned(text):
        return True
    offering = False
    for raw in CLAUSE_END.split(text):
        clause = " ".join(DECORATION.sub("", raw).split())
        if looked:
            clause = rules["looking"].sub("know", clause)
        offering = offering or bool(rules["conditions"].search(clause))
        if rules["hedges"].search(clause) or ("?" in text and rules["questions"].search(clause)):
            continue
        if rules["deeds"].search(clause) or (not offering and rules["promises"].search(clause)):
            return True
    return False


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
        return re.compile(rule.replace("_", r"\ "), re.VERBOSE)

    return {name: compiled(rule) for name, rule in table.items()}
