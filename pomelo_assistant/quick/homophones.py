"""Puts right the names that a recogniser wrote as other words of the same sound."""

import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from pomelo_assistant.desktop.app_names import EVERYDAY_NAMES
from pomelo_assistant.desktop.applications import installed
from pomelo_assistant.desktop.user_folders import user_folders
from pomelo_assistant.quick.grammar import grammar
from pomelo_assistant.text.normalize import fold
from pomelo_assistant.text.pronunciation import sound_alike, syllables
from pomelo_assistant.text.script import language_of
from pomelo_assistant.text.transcript import in_script
from pomelo_assistant.tools.outcome import Call

WORD = re.compile("[\u3400-\u9fff]{2,}")  # a single character sounds like too many others
SOUNDS_LIKE_POMI = re.compile(
    r"^(?:hey|hi)\W+p(?:o|al|au|oa)m+(?:y|ie?|e[ey]?)\b\W*", re.IGNORECASE
)
LONGEST_SENTENCE = 100
MOST_SUSPECTS = 12
NAMING = {"open_app", "switch_to_window", "close_window", "minimize_window", "open_url"}
NAMING |= {"open_file", "append_file", "copy_item", "move_item", "trash_item"}


class Repair(NamedTuple):
    start: int
    stop: int
    name: str


def repaired(sentence: str, route: Callable[[str], list[Call]]) -> str:
    """Changed only if it is no command as it stands, and becomes exactly one."""
    if len(sentence) > LONGEST_SENTENCE or route(sentence):
        return sentence
    if (rest := _after_pomis_name(sentence)) != sentence:
        command = rest if route(rest) else _with_names_repaired(rest, route)
        if route(command):
            return command
    return _with_names_repaired(sentence, route)


def _after_pomis_name(sentence: str) -> str:
    """No recogniser knows how it is written."""
    rest = SOUNDS_LIKE_POMI.sub("", sentence)
    while sound_alike(rest[:2], "小柚"):
        rest = rest[2:].lstrip("，、。！,.! ")
    return rest


def _with_names_repaired(sentence: str, route: Callable[[str], list[Call]]) -> str:
    if not WORD.search(sentence):
        return sentence
    suspects = sorted(islice(_suspects(sentence), MOST_SUSPECTS), key=lambda repair: repair.start)
    for count in (1, 2):  # a file and its folder may both be misheard
        attempts = [
            _with(sentence, repairs)
            for repairs in combinations(suspects, count)
            if all(one.stop <= next_one.start for one, next_one in pairwise(repairs))
        ]
        commands = {
            attempt: calls
            for attempt in attempts
            if (calls := route(attempt)) and calls[0].tool in NAMING
        }
        for attempt, calls in commands.items():
            return attempt if all(other == calls for other in commands.values()) else sentence
    return sentence


def _suspects(sentence: str) -> Iterator[Repair]:
    """The stretches that aren't a known name, but sound like one."""
    known: dict[str, str] = {}  # by its folded form, each as it was first spelt
    for word in WORD.findall("\n".join(_names())):
        known.setdefault(fold(word), word)
    places: dict[str, list[int]] = {}
    for at, character in enumerate(sentence):
        for syllable in syllables(character):
            places.setdefault(syllable, []).append(at)
    for name, spelling in known.items():
        for start in {at for syllable in syllables(name[0]) for at in places.get(syllable, ())}:
            heard = sentence[start : start + len(name)]
            if sound_alike(heard, name) and fold(heard) not in known:
                yield Repair(start, start + len(name), in_script(spelling, language_of(sentence)))


def _with(sentence: str, repairs: tuple[Repair, ...]) -> str:
    for start, stop, name in repairs:
        sentence = sentence[:start] + name + sentence[stop:]
    return sentence


def _names() -> Iterator[str]:
    yield from _usual_names()
    yield from (*grammar().aliases, *grammar().sites)
    for app in installed():
        yield from (*app.names, *app.generic_names)
    for folder in user_folders():
        with suppress(OSError):
            yield from (folder.name, *os.listdir(folder))  # noqa: PTH208


@cache
def _usual_names() -> list[str]:
    return [kind["names"] for kind in tomllib.loads(EVERYDAY_NAMES.read_text("utf-8")).values()]
