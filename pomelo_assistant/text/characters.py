"""What each character folds to, derived from Unicode's data and OpenCC's."""

from array import array
from functools import cache
from pathlib import Path

from pomelo_assistant.text.disk_cache import cached

HAN = range(0x3400, 0xA000)
# Forms that people mix freely, though neither source joins them.
ALIKE = {"’": "'", "‘": "'", "−": "-", "‐": "-", "‑": "-", "妳": "你", "ς": "σ", "〜": "~"}
# Zhuyin typed in place of a character. ㄅ is left out, as it may be 吧 or 不.
ZHUYIN = dict(zip("ㄧㄇㄌㄉㄋㄚㄛㄍ", "一嗎了的呢啊喔個", strict=True))


@cache
def fold_table() -> bytes:
    """A 16-bit number for each character of the basic plane. Folding twice changes no more."""
    return cached("fold-table", [Path(__file__)], _derive)


def _derive() -> bytes:
    from unicodedata import normalize

    from pomelo_assistant.text.opencc import convert

    han = [chr(code) for code in HAN]
    simplified = convert("\n".join(han), "tw2s").split("\n")
    steps = dict(zip(han, simplified, strict=True)) | ALIKE | ZHUYIN

    def folded(character: str) -> str:
        step = steps.get(character) or normalize("NFKC", character).lower()
        fits = len(step) == 1 and step <= "\uffff"
        return folded(step) if fits and step != character else character

    return array("H", (ord(folded(chr(code))) for code in range(0x10000))).tobytes()
