"""Keeps a model's Chinese in the user's own script."""

import re

from pomelo_assistant.i18n import language
from pomelo_assistant.text import opencc
from pomelo_assistant.text.normalize import fold
from pomelo_assistant.text.script import to_traditional
from pomelo_assistant.tools.outcome import Call, Value

QUOTED = r'「[^「」]*」|『[^『』]*』|“[^“”]*”|《[^《》]*》|"[^"]*"|`[^`]*`'
PATH = r"(?:[a-z]+://|~/|(?<!\w)/)[^\s，。！？；、]+"
FILE_NAME = r"[\w-]+\.[A-Za-z][A-Za-z0-9]{1,4}(?![A-Za-z0-9])"


def in_users_script(words: str, sources: str) -> str:
    """Quotations, paths, and the names that the model took from `sources`, stay as they are."""
    if language() != "zh_TW":
        return words
    names = re.findall(r"[\u3400-\u9fff]{2,}", sources) + re.findall(FILE_NAME, sources)
    names.sort(key=len, reverse=True)
    kept = "|".join([QUOTED, PATH, *map(re.escape, names)])
    parts = re.split(f"({kept})", words)
    return "".join(part if n % 2 else to_traditional(part) for n, part in enumerate(parts))


def example_in_users_script(text: str) -> str:
    """A model answers in the script that it has just seen."""
    if language() == "zh_CN":
        return opencc.convert(text, "tw2s")
    return to_traditional(text) if language() == "zh_TW" else text


def as_dictated(call: Call, sentence: str) -> Call:
    """Gives back the user's own characters, where the model copied them in the other script."""

    def restored(value: Value) -> Value:
        if not isinstance(value, str) or value.isascii() or value in sentence:
            return value
        start = fold(sentence).find(fold(value))
        return value if start < 0 else sentence[start : start + len(value)]

    return Call(call.tool, {name: restored(value) for name, value in call.args.items()})
