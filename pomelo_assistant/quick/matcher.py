"""Every way in which a sentence fits the templates, the likeliest first."""

from typing import NamedTuple

from pomelo_assistant.quick.grammar import Grammar
from pomelo_assistant.quick.slots import KINDS
from pomelo_assistant.text.normalize import Sentence
from pomelo_assistant.tools.outcome import Value

# A sentence that takes more steps than this is contrived, and goes to the model.
STEPS, STEPS_A_WORD = 5000, 12
PRIORITY = "priority"  # {priority=2} counts as two more words spelled out


class Gap(NamedTuple):
    """The words that a slot covers."""

    kind: str
    first: int
    stop: int


Parts = tuple[tuple[str, Value | Gap], ...]  # by argument, in the sentence's order
Rank = tuple[int, int, int]  # words that a template spells out, negated; words skipped; slots' cost


def readings(sentence: Sentence, grammar: Grammar) -> list[Parts]:
    words, skips, count = [*sentence.words, ""], sentence.skips, len(sentence.words)
    found: list[tuple[Rank, Parts]] = []
    # The state, the word, the rank's three numbers, whether a filler was just skipped, the parts.
    pending: list[tuple[int, int, int, int, int, bool, Parts]] = [(0, 0, 0, 0, 0, False, ())]
    steps = STEPS + STEPS_A_WORD * count
    while pending:
        if (steps := steps - 1) < 0:
            return []
        number, at, spelled, skipped, cost, after_filler, parts = pending.pop()
        edges, slots, values, final, _loose = grammar.state(number)
        if final and at == count:
            found.append(((-spelled, skipped, cost), parts))
        word = words[at]
        if word in edges:
            pending.append((edges[word], at + 1, spelled + 1, skipped, cost, False, parts))
        if (stop := skips[at]) and (edges or slots or final):
            pending.append((number, stop, spelled, skipped + stop - at, cost, True, parts))
        if not after_filler:  # each value is taken once, before any filler
            for argument, value, target in values:
                bonus = int(value) if argument == PRIORITY else 0
                more = parts if bonus else (*parts, (argument, value))
                pending.append((target, at, spelled + bonus, skipped, cost, False, more))
        for argument, name, target in slots if word else ():
            _read, longest, starts, price, verbatim = KINDS[name]
            if starts and not starts(word):
                continue
            if (
                verbatim
                and number
                and (after_filler or _starts_later(name, edges, words, at, grammar))
            ):
                continue
            following, _slots, _values, _final, loose = grammar.state(target)
            last = min(at + longest, count)
            steps -= last - at
            for stop in range(at + 1, last + 1):
                if loose or stop == count or words[stop] in following or skips[stop]:
                    more = (*parts, (argument, Gap(name, at, stop)))
                    pending.append((target, stop, spelled, skipped, cost + price, False, more))
    found.sort(key=lambda reading: reading[0])
    return [parts for _rank, parts in found]


def _starts_later(
    kind: str, edges: dict[str, int], words: list[str], at: int, grammar: Grammar
) -> bool:
    """Whether the template's own words go on: after 建, the 立 of 建立 is no part of a name."""
    while words[at] in edges:
        state = grammar.state(edges[words[at]])
        if any(slot[1] == kind for slot in state.slots):
            return True
        edges, at = state.words, at + 1
    return False
