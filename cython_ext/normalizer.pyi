from collections.abc import Iterable, Sequence
from typing import Any, final

@final
class Sentence:
    @property
    def original(self) -> str: ...
    @property
    def words(self) -> list[str]: ...
    @property
    def skips(self) -> list[int]:
        """For each word, and for the end: where the longest filler that starts there stops, or 0.

        Fillers are marked and not dropped, as only the grammar knows that 請假 is no courtesy.
        """
    def span(self, first: int, stop: int) -> tuple[int, int]:
        """Where `words[first:stop]` stand in the original."""

@final
class Normalizer:
    def __init__(self, table: bytes, fillers: Iterable[Sequence[str]] = ()) -> None:
        """`table` maps each character of the basic plane to another, in native 16-bit numbers.

        Each filler is the words of a courtesy or other phrase that adds nothing to a request.
        """
    def fold(self, text: str) -> str: ...
    def normalize(self, text: str) -> Sentence: ...

@final
class Matcher:
    def __init__(self, states: Iterable[bytes], kinds: dict[str, Any]) -> None:
        """`states` are as quick/compiler.py packs them, and `kinds` are those of quick/slots."""
    def readings(self, sentence: Sentence) -> list[tuple[tuple[str, Any], ...]]:
        """Each way in which the sentence fits a template, as arguments in the sentence's order.

        A slot's value is its kind, its first word and the word after it. The likeliest reading is
        first: the one with the most words spelled out, then the fewest skipped, then cheap slots.
        """
