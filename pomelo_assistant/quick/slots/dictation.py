"""Slots of free text, which is taken from the sentence exactly as it was typed.

Nothing vouches for such text, so each kind has signs that make it doubtful; quotes overrule them.
"""

import re

from pomelo_assistant.quick.slots.said import HIDDEN, Said, quoted
from pomelo_assistant.text.normalize import words_of
from pomelo_assistant.tools.declaration import LONGEST_TEXT

MARKS = " 。！？!?，,~～"
QUESTION = re.compile(r"(?:[，,]?(?:好|可以)?[嗎吗ㄇ][?？]?|[?？])$")
OPENING = re.compile(r"\s*[:：，,]\s*")
# Only what can't be the end of the text itself: the 吧 of 酒吧 stays.
COURTESY = re.compile(
    r"[\s,，]+(?:please|for me|thanks|thank you|謝謝你?|谢谢你?|謝啦|感恩|3q|小柚|pomi)$"
    r"|[\s,，]*(?:好[嗎吗ㄇ]|可以嗎|可以吗|行嗎|行吗|好不好)$|(?<![酒網网貼贴])吧$|[喔哦唷啦呗啊呀ㄚㄛ]$"
    r"|(?<![說说聲声])(?:謝謝|谢谢)$|(?<![巴嘻哈])哈$|(?<=[a-z0-9]) ?好了$",
    re.IGNORECASE,
)
KNOWN_EXTENSION = r"\.(?:txt|md|pdf|csv|od[tsp]|(?:doc|xls|ppt)x?|png|jpe?g|zip|mp[34])"
FILE_NAME = re.compile(rf"[^\s/.][^\s/]*{KNOWN_EXTENSION}")
RUNS_ON = re.compile(rf"{KNOWN_EXTENSION}[^a-z0-9._-]", re.IGNORECASE)


def text(said: Said) -> str | None:
    """To be written to a file, with every space and mark."""
    typed = _typed(said)
    if inside := quoted(typed) or quoted(_trimmed(typed)):
        return _fitting(inside)
    if said.sentence.words[said.first] == ":" or said.sentence.words[said.first - 1] == ":":
        return _fitting(typed)  # after a colon, anything at all
    # Whether a closing "please" is to be written down is anyone's guess.
    return None if _courtesy(typed.rstrip(MARKS)) else line(said)


def quotation(said: Said) -> str | None:
    return _fitting(quoted(said.typed) or "")


def line(said: Said) -> str | None:
    """Likewise, but with no quotes or colon to say that it is text."""
    typed = _typed(said)
    if quoted(typed):
        return None  # which is a quotation
    return None if said.shows("not_text") or FILE_NAME.fullmatch(typed) else _fitting(typed)


def task(said: Said) -> str | None:
    """What a reminder is for. A second time, or a repetition, is more than a template can keep."""
    return _unless(said, "not_task")


def event(said: Said) -> str | None:
    """What is to happen at a time, when the reminder is asked for only afterwards."""
    return _unless(said, "not_event") and task(said)


def label(said: Said) -> str | None:
    """A timer's name."""
    counted = any(word[0].isdigit() for word in said.words)
    return None if counted or said.shows("not_label") else task(said)


def query(said: Said) -> str | None:
    """To search for, in a sentence that names the web."""
    return _unless(said, "not_query")


def topic(said: Said) -> str | None:
    """To search for, in a sentence that doesn't say where."""
    return query(said) if _unless(said, "not_topic") and not filename(said) else None


def wanted(said: Said) -> str | None:
    """Part of the name of a file to find."""
    name = _unless(said, "not_wanted") and _unless(said, "not_name")
    return name if name and not name.startswith(".") and "/" not in name else None


def filename(said: Said) -> str | None:
    """A name with a well-known extension, which needs no word like "file" beside it."""
    name = wanted(said)
    return name if name and FILE_NAME.fullmatch(name.lower()) else None


def new_name(said: Said) -> str | None:
    """Words after an extension are no part of it: "b.txt later"."""
    name = _unless(said, "not_name")
    return None if name and (RUNS_ON.search(name) or HIDDEN.search(name)) else name


def _unless(said: Said, sign: str) -> str | None:
    typed = _trimmed(_typed(said))
    if not said.is_whole():
        return None
    return quoted(typed) or (None if said.grammar.shows(sign, words_of(typed)) else typed) or None


def _typed(said: Said) -> str:
    """With only fillers after it, the text runs to the end: they may be its own last words."""
    sentence, stop = said.sentence, said.stop
    while sentence.skips[stop]:
        stop = sentence.skips[stop]
    start, end = sentence.span(said.first, said.stop)
    typed = sentence.original[start : None if stop == len(sentence.words) else end].strip()
    asking = QUESTION.search(typed, max(len(typed) - 6, 0))
    if asking and said.grammar.shows("modal", sentence.words[: said.first]):
        typed = typed[: asking.start()]  # the 嗎 of 可以…嗎
    opening = OPENING.match(typed)
    return typed[opening.end() :] if opening else typed


def _trimmed(typed: str) -> str:
    typed = typed.rstrip(MARKS)
    if typed.endswith(".") and not re.search(r"\b\w\.$", typed[-3:]):  # but not that of D.C.
        typed = typed.rstrip(".")
    courtesy = _courtesy(typed)
    return typed[: courtesy.start()] if courtesy else typed


def _courtesy(typed: str) -> re.Match[str] | None:
    return COURTESY.search(typed, max(len(typed) - 20, 0))


def _fitting(typed: str) -> str | None:
    return typed if 0 < len(typed.encode(errors="replace")) <= LONGEST_TEXT else None
