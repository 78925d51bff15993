"""One form for every way of writing the same thing."""

from collections.abc import Iterable, Sequence
from functools import cache

from pomelo_assistant.text._normalizer import Matcher, Normalizer, Sentence
from pomelo_assistant.text.characters import fold_table

__all__ = ["Matcher", "Sentence", "fold", "name_key", "normalizer", "words_of"]


def fold(text: str) -> str:
    """Half-width, lower-case and Simplified, a character for a character."""
    return _plain().fold(text)


def name_key(name: str) -> str:
    """The same for `Wi-Fi`, `wifi` and `WI FI`."""
    return "".join(fold(name).replace("-", " ").replace("_", " ").split())


def words_of(text: str) -> list[str]:
    """Folded, and with each number, percentage or duration as one word: `35`, `20%`, `600s`."""
    return _plain().normalize(text).words


def normalizer(fillers: Iterable[Sequence[str]]) -> Normalizer:
    """One that also marks these phrases, each given as its `words_of`."""
    return Normalizer(fold_table(), fillers)


@cache
def _plain() -> Normalizer:
    return normalizer(())
