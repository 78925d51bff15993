"""What kind of work a window is for. The knowledge is in window_kinds.json, by kind:

names     what a behaviour script may call it
programs  window classes and process names, in lower case
titles    a pattern, for unknown programs and for those of the kinds in `within`
"""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any


def called(word: str) -> str | None:
    word = word.strip().casefold()
    return next((kind for kind, about in _kinds().items() if _among(word, about["names"])), None)


def kind_of(program_names: Iterable[str], title: str) -> str:
    known = next(filter(None, map(_kind_of_program, program_names)), "other")
    for kind, about in _kinds().items():
        applies = "titles" in about and (known == "other" or _among(known, about.get("within", "")))
        if applies and re.search(about["titles"], title, re.IGNORECASE):
            return kind
    return known


def _kind_of_program(name: str) -> str | None:
    """org.gnome.Nautilus is nautilus, and Gimp-2.10 is gimp."""
    name = re.sub(r"(\.exe|\.bin|-bin|-stable|-esr|-[\d.]+)$", "", name.lower().replace(" ", "-"))
    for spelling in (name, name.rpartition(".")[2]):
        for kind, about in _kinds().items():
            if _among(spelling, about.get("programs", "")):
                return kind
    return None


def _among(word: str, words: str) -> bool:
    return bool(word) and f" {word} " in f" {words} "


@cache
def _kinds() -> dict[str, dict[str, Any]]:
    kinds: dict[str, dict[str, Any]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return kinds
