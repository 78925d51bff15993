"""The few examples most like a sentence. They help a small model more than any instruction."""

import math
import re
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant.model import calls
from pomelo_assistant.text.normalize import fold
from pomelo_assistant.text.script import HAN
from pomelo_assistant.tools import find_tool
from pomelo_assistant.tools.outcome import Call

SMALL_TALK = Path(__file__).with_name("small_talk.toml")
SHOWN = 3  # each costs about 25 tokens that the server must compute afresh
CUE_WEIGHT = 3
CHINESE_SCALE = 1.5  # a Chinese sentence shares fewer of its grams with a near neighbour
LIKELY = 0.3  # the likeness of a sentence that may be a request
PLAIN = 0.55  # and of one that plainly is
ALMOST_SAME = 0.5  # as a cosine
LONGEST = 300  # characters of the sentence that are compared

Weights = dict[str, float]


class Example(NamedTuple):
    request: str
    answer: Call | str

    @property
    def tool(self) -> str:
        """Empty for small talk."""
        return self.answer.tool if isinstance(self.answer, Call) else ""


def nearest(sentence: str) -> list[Example]:
    """Nearest first, each for a different tool."""
    ranked = [example for likeness, example in _ranked(sentence) if likeness or not example.tool]
    # One is always small talk, or the model would learn that everything gets a call.
    talk = next(example for example in ranked if not example.tool)
    best_of_each = {example.tool: example for example in reversed(ranked) if example != talk}
    others = sorted(best_of_each.values(), key=ranked.index)
    return sorted([talk, *others[: SHOWN - 1]], key=ranked.index)


def likely_actions(sentence: str) -> dict[str, float]:
    """The tools with an effect that the sentence may ask for, and how like such a request it is."""
    ranked = _ranked(sentence)
    enough = LIKELY if ranked[0][1].tool else PLAIN  # more, if it is most like small talk
    likely: dict[str, float] = {}
    harmless = {"", *calls.harmless()}
    for likeness, example in ranked:
        if example.tool not in harmless and likeness >= enough and len(likely) < SHOWN:
            likely.setdefault(example.tool, likeness)
    return likely


def is_example_of(tool: str, sentence: str) -> bool:
    """It is one of the tool's examples, give or take a word."""
    wanted = _weights(sentence[:LONGEST])
    own = (example.request for example in every_example() if example.tool == tool)
    return any(_cosine(wanted, _example_weights(request)) >= ALMOST_SAME for request in own)


@cache
def cue_words(tool: str) -> re.Pattern[str]:
    """Finds the tool's cues in folded text, as whole words."""
    cues = sorted(fold(find_tool(tool).cues).split(), key=len, reverse=True)
    forms = (rf"(?<![a-z]){c}(?:e?[sdr]|ing)?(?![a-z])" if c.isascii() else c for c in cues)
    return re.compile("|".join(forms))


def _ranked(sentence: str) -> list[tuple[float, Example]]:
    """The examples in the sentence's own writing, by the cosine of their TF-IDF weights."""
    wanted = _weights(sentence[:LONGEST])
    chinese = bool(HAN.search(sentence))
    cued = {tool: _cosine(wanted, weights) for tool, weights in _cues(chinese).items()}

    def likeness(example: Example) -> float:
        own = _cosine(wanted, _example_weights(example.request))
        cue = cued.get(example.tool, own / 5)  # small talk has no cues
        return (own + CUE_WEIGHT * cue) * (CHINESE_SCALE if chinese else 1)

    scored = [(likeness(e), e) for e in every_example() if bool(HAN.search(e.request)) == chinese]
    return sorted(scored, key=lambda pair: -pair[0])


@cache
def every_example() -> list[Example]:
    return [
        Example(request, Call(tool.name, args))
        for tool in calls.offered()
        for request, args in tool.examples.items()
    ] + [Example(*pair) for pair in tomllib.loads(SMALL_TALK.read_text("utf-8")).items()]


@cache
def _cues(chinese: bool) -> dict[str, Weights]:
    return {
        tool.name: _weights(" ".join(cue for cue in tool.cues.split() if chinese or cue.isascii()))
        for tool in calls.offered()
    }


@cache
def _rarity() -> Weights:
    texts = [example.request for example in every_example()] + [t.cues for t in calls.offered()]
    counts = Counter(gram for text in texts for gram in _grams(text))
    return {gram: math.log(len(texts) / count) for gram, count in counts.items()}


def _weights(text: str) -> Weights:
    """What no example has counts as rare, so that one chance match doesn't seem a likeness."""
    rarest = math.log(len(every_example()))
    weights = {gram: _rarity().get(gram, rarest) for gram in _grams(text)}
    length = math.hypot(*weights.values()) or 1
    return {gram: weight / length for gram, weight in weights.items()}


_example_weights = cache(_weights)


def _cosine(first: Weights, second: Weights) -> float:
    return sum(weight * second.get(gram, 0) for gram, weight in first.items())


def _grams(text: str) -> list[str]:
    """Four letters of English say about as much as one or two characters of Chinese."""
    grams = []
    for run in re.findall("[a-z]+|[\u3400-\u9fff]+", fold(text)):
        run, sizes = (f" {run} ", (4, 5)) if run.isascii() else (run, (1, 2))
        grams += [run[i : i + size] for size in sizes for i in range(len(run) - size + 1)]
    return list(dict.fromkeys(grams))
