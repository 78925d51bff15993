"""Which language a sentence is in, and Traditional Chinese from Simplified."""

import re
from functools import cache, lru_cache
from pathlib import Path

from pomelo_assistant.i18n import Language, desktop_language
from pomelo_assistant.text.normalize import fold

HAN = re.compile("[\u3400-\u9fff]")
QUOTED = re.compile('「[^「」]*」|“[^“”]*”|"[^"]*"')
ADDRESS = re.compile(r"[./@][a-z0-9]")
WORD = re.compile("[a-z]+")
RARE_IN_BIG5 = b"\xc6\xa1"  # from here on, Big5 has old forms that only the mainland still uses


def language_of(text: str) -> Language:
    """The language to answer `text` in: the desktop's, where the text doesn't tell."""
    spoken = QUOTED.sub(" ", text).strip() or text
    parts = [part for part in fold(spoken).split() if HAN.search(part) or not ADDRESS.search(part)]
    said = " ".join(parts)
    words = WORD.findall(said)
    if not HAN.search(spoken):
        english = len(words) > 2 or not _common_english().isdisjoint(words)
        return "en" if english else desktop_language()
    # English that names something in Chinese opens with an everyday word; Chinese that names
    # something in English has its verb or its particles in Chinese.
    opening = WORD.findall(HAN.split(said, 1)[0])
    if _common_english().intersection(opening) - {"hi", "hey", "hello", "ok", "okay", "thanks"}:
        return "en"
    lean = sum(map(_lean, HAN.findall(spoken)))
    return "zh_CN" if lean < 0 or (lean == 0 and desktop_language() == "zh_CN") else "zh_TW"


def to_traditional(text: str) -> str:
    """With Taiwan's own words. Text that has no Simplified character in it is left as it is."""
    from pomelo_assistant.text.opencc import convert

    def converted(clause: re.Match[str]) -> str:
        # OpenCC would take Taiwan's 文件 for the mainland's, and make it 檔案.
        simplified = any(_lean(character) < 0 for character in HAN.findall(clause[0]))
        return convert(clause[0], "s2twp") if simplified else clause[0]

    return re.sub(r"[^\n，。！？；「」“”]+", converted, text)


@lru_cache(maxsize=4096)
def _lean(character: str) -> int:
    """1 for a character of Taiwan's, -1 for one of the mainland's, 0 for one of both or neither."""
    big5 = character.encode("big5", "ignore")
    if not character.encode("gb2312", "ignore"):
        return int(fold(character) != character)
    return 0 if big5 and big5 < RARE_IN_BIG5 else -1


@cache
def _common_english() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("common_english.txt").read_text("ascii").split())
