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
from pomelo_assistant.tools.outcome import Call

SHOWN = 4
LONGEST = 300  # characters of the sentence that are compared


class Example(NamedTuple):
    request: str
    answer: Call | str


def nearest(sentence: str) -> list[Example]:
    """Nearest first, by the cosine of TF-IDF weights."""
    wanted = _weights(sentence[:LONGEST])
    scored = [
        (sum(weight * weights.get(gram, 0) for gram, weight in wanted.items()), example)
        for example, weights in _index()
    ]
    scored.sort(key=lambda pair: -pair[0])
    return [example for score, example in scored[:SHOWN] if score]


@cache
def every_example() -> list[Example]:
    small_talk = tomllib.loads(Path(__file__).with_name("small_talk.toml").read_text("utf-8"))
    return [
        Example(request, Call(tool.name, args))
        for tool in calls.offered()
        for request, args in tool.examples.items()
    ] + [Example(*pair) for pair in small_talk.items()]


@cache
def _index() -> list[tuple[Example, dict[str, float]]]:
    return [(example, _weights(example.request)) for example in every_example()]


@cache
def _rarity() -> dict[str, float]:
    counts = Counter(gram for example in every_example() for gram in _grams(example.request))
    return {gram: math.log(len(every_example()) / count) for gram, count in counts.items()}


def _weights(text: str) -> dict[str, float]:
    weights = {gram: _rarity().get(gram, 0) for gram in _grams(text)}
    length = math.hypot(*weights.values()) or 1
    return {gram: weight / length for gram, weight in weights.items()}


def _grams(text: str) -> list[str]:
    """Three letters of English say about as much as one or two characters of Chinese."""
    grams = []
    for run in re.findall("[a-z]+|[\u3400-\u9fff]+", fold(text)):
        run, sizes = (f" {run} ", (3, 4)) if run.isascii() else (run, (1, 2))
        grams += [run[i : i + size] for size in sizes for i in range(len(run) - size + 1)]
    return list(dict.fromkeys(grams))
