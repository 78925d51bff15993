"""Which Chinese words sound alike."""

import re
from functools import cache
from pathlib import Path

from pomelo_assistant.text.normalize import fold

READINGS = Path(__file__).with_name("readings.txt")
# Many speakers, above all in Taiwan, don't tell zh, ch, sh from z, c, s, or ing, eng from in, en.
UNHEARD = re.compile("(?<=^[zcs])h|(?<=[ie]n)g$")


def sound_alike(one: str, other: str) -> bool:
    """Whatever the tones."""
    pairs = zip(map(syllables, one), map(syllables, other), strict=False)
    return len(one) == len(other) and all(ours & theirs for ours, theirs in pairs)


@cache
def syllables(character: str) -> frozenset[str]:
    """Every way to read it. Its Simplified form has the fuller entry."""
    return frozenset([*_table().get(character, ()), *_table().get(fold(character), ())])


@cache
def _table() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for line in READINGS.read_text("utf-8").partition("\n\n")[2].splitlines():
        syllable, characters = UNHEARD.sub("", line.split()[0]), line.split()[1]
        for character in characters:
            table.setdefault(character, []).append(syllable)
    return table
