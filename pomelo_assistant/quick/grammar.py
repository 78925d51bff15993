"""The sentence files as one index, which is compiled once and then read from the cache."""

import marshal
import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant import places
from pomelo_assistant.failure import warn
from pomelo_assistant.quick.slots import KINDS
from pomelo_assistant.text import _normalizer, characters
from pomelo_assistant.text.disk_cache import cached, stamp
from pomelo_assistant.text.normalize import Matcher, Sentence, normalizer

HERE = Path(__file__).parent
LANGUAGES = tuple(HERE / f"sentences/{name}.toml" for name in ("zh_TW", "zh_CN", "en"))
SITES = HERE / "sites.tsv"

Kinds = dict[tuple[str, ...], frozenset[str]]


class Index(NamedTuple):
    states: list[bytes]  # each marshalled alone, as a sentence visits very few
    fillers: list[tuple[str, ...]]
    remarks: bytes  # the Kinds of the phrases in remarks, marshalled as few need it
    signs: dict[str, str]  # a regular expression for each list, over words with spaces between
    aliases: dict[str, str]  # these two by name_key
    sites: dict[str, str]
    mistakes: list[str]


class Grammar:
    def __init__(self, index: Index) -> None:
        self.aliases, self.sites = index.aliases, index.sites
        self.normalize = normalizer(index.fillers).normalize
        self.readings = Matcher(index.states, KINDS).readings
        self._sign = cache(lambda name: re.compile(index.signs[name]).search)
        self._remarks = index.remarks

    @cached_property
    def remark_words(self) -> tuple[Kinds, Callable[[str], Sentence]]:
        """Each phrase with its kinds, and a way to normalize that marks them all as fillers."""
        kinds = marshal.loads(self._remarks)
        return kinds, normalizer(kinds).normalize

    def shows(self, sign: str, words: list[str]) -> bool:
        """Whether a phrase of that list under [signs] is among `words`."""
        return self._sign(sign)(f" ^ {' '.join(words)} $ ") is not None


def own_sentences() -> Path:
    return places.config() / "sentences.toml"


def grammar() -> Grammar:
    """With the user's own sentences as they are now."""
    own = own_sentences()
    return load(own, stamp(own))


@lru_cache(maxsize=1)
def load(own: Path, _stamp: tuple[int, ...]) -> Grammar:
    def derive() -> tuple[object, ...]:
        from pomelo_assistant.quick.compiler import compile_index

        return tuple(compile_index(own))

    code = (HERE / "compiler.py", Path(_normalizer.__file__), Path(characters.__file__))
    index = Index._make(cached("sentence-index", (*LANGUAGES, SITES, own, *code), derive))
    for mistake in index.mistakes:
        warn(mistake)
    return Grammar(index)
