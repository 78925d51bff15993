"""A file's JSON, read with every type, index and number checked.

Exporters write null, and -1 for an index, where they mean to leave a field out.
"""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.settings_file import excerpt

T = TypeVar("T")
LARGEST = 1e12


class Entry:
    """A value and its place in the file. One that is missing reads as empty, or as the default."""

    def __init__(self, value: Any, place: str = "") -> None:
        self.value: Any = value.value if isinstance(value, Entry) else value
        self.place: str = value.place if isinstance(value, Entry) else place

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Entry":
        return Entry(self._as(dict, {}).get(key), f"{self.place}.{key}")

    def members(self) -> dict[str, "Entry"]:
        return {key: self[key] for key in self._as(dict, {})}

    def items(self) -> list["Entry"]:
        return [Entry(item, f"{self.place}[{n}]") for n, item in enumerate(self._as(list, []))]

    def text(self, default: str = "") -> str:
        return self._as(str, default)

    def flag(self) -> bool:
        return bool(self.number(0))

    def number(self, default: float | None = None) -> float:
        value = self.value if self else default
        if not isinstance(value, int | float) or not abs(value) <= LARGEST:
            raise self.damaged()
        return float(value)

    def within(self, low: float, high: float, default: float) -> float:
        return min(max(self.number(default), low), high)

    def numbers(self, *default: float) -> tuple[float, ...]:
        """As many as the default has. Any more, such as the alpha of a colour, are left."""
        if not self._as(list, []):
            return default
        if len(self.value) < len(default):
            raise self.damaged()
        return tuple(Entry(item, self.place).number() for item in self.value[: len(default)])

    def whole(self, default: int | None = None) -> int:
        value = self.number() if default is None or self.names_one() else default
        if value < 0 or value % 1:
            raise self.damaged()
        return int(value)

    def index(self, count: int) -> int:
        if self.whole() >= count:
            raise self.damaged()
        return self.whole()

    def names_one(self) -> bool:
        return self.number(-1) != -1

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.index(len(choices))]

    def damaged(self) -> Failure:
        message = _("It is damaged at {place}.")
        return Failure(message.format(place=excerpt(self.place.lstrip("."), 120) or "JSON"))

    def _as(self, kind: type[T], default: T) -> T:
        if self and not isinstance(self.value, kind):
            raise self.damaged()
        return cast(T, self.value) if self else default
