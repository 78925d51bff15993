"""Turns a text into the phrases that an engine is given, each short and in one language."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from pomelo_assistant.audio.speaking.chinese import Chinese
from pomelo_assistant.audio.speaking.english import English
from pomelo_assistant.audio.speaking.languages import by_script, main_language
from pomelo_assistant.audio.speaking.plain import plain
from pomelo_assistant.i18n import Language

SENTENCE = re.compile(
    r".+?(?:[。！？；]+[」』”）]*|(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs|\bSt|\bvs)(?<!i\.e|e\.g)"
    r"[.!?;][\"”’)]*(?= [^a-z])|$)",
    re.MULTILINE,
)
CLAUSE = re.compile(r".+?(?:[，、：]|[,:] |$)")
# Piper drops full-width punctuation, so in Chinese the only pause is that between two phrases.
CHINESE_CLAUSE = re.compile(r".+?(?:[，、：…—（）]+[。！？」』”]*|, |$)")
# In bytes of UTF-8, which go with speaking time in most scripts. Nothing is heard of a phrase
# until all of it is made, and Piper's memory grows with it.
SHORT = 90
LONGEST = 120  # characters with no comma among them
LONGEST_SENTENCE = 600  # characters, which bounds the patterns' work


class Phrase(NamedTuple):
    words: str
    language: str


def phrases(text: str, written_in: Language) -> Iterator[Phrase]:
    """`written_in` is the reply's language, which holds wherever a sentence doesn't tell."""
    readers = {"en": English(), "zh": Chinese(mainland=written_in == "zh_CN")}
    for sentence in _sentences(plain(text)):
        main = main_language(sentence, written_in[:2])
        said = readers[main].read(sentence) if main in readers else sentence
        for words, language in by_script(said, main):
            for clause in CHINESE_CLAUSE.findall(words) if language == "zh" else [words]:
                yield from (Phrase(piece, language) for piece in _pieces(clause))


def _sentences(text: str) -> Iterator[str]:
    for sentence in SENTENCE.findall(text):
        for start in range(0, len(sentence), LONGEST_SENTENCE):
            yield " ".join(sentence[start : start + LONGEST_SENTENCE].split())


def _pieces(words: str) -> Iterator[str]:
    pieces = [""]
    for clause in CLAUSE.findall(re.sub(" +([.,!?])", r"\1", " ".join(words.split()))):
        if len((pieces[-1] + clause).encode()) > SHORT and len(pieces[-1].encode()) > SHORT / 4:
            pieces.append("")
        pieces[-1] += clause
    for piece in pieces:
        lines = textwrap.wrap(piece, LONGEST, break_on_hyphens=False)
        yield from (line.strip() for line in lines if any(map(str.isalnum, line)))
