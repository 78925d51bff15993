"""The kinds of parameter. Each gives both its check and its JSON Schema."""

from collections.abc import Callable, Iterable
from typing import Any

from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.i18n import _

Schema = dict[str, Any]
REQUIRED: Any = object()
FARTHEST = 1_000_000  # pixels; no desktop is nearly so wide
HOUR_MS = 3_600_000


class Parameter:
    """A missing or null parameter gets `default`. `parse` raises ValueError with what it wants."""

    def __init__(self, description: str, default: Any = REQUIRED) -> None:
        self.description = description
        self.default = default

    def parse(self, value: object) -> Any:
        raise NotImplementedError

    def constraints(self) -> Schema:
        raise NotImplementedError

    def schema(self) -> Schema:
        default = {} if self.default in (REQUIRED, None) else {"default": self.default}
        return {**self.constraints(), "description": self.description, **default}


class Choice(Parameter):
    def __init__(
        self,
        description: str,
        names: Iterable[str] | Callable[[], Iterable[str]],
        default: Any = REQUIRED,
    ) -> None:
        """A function gives names that can change while Pomi runs."""
        super().__init__(description, default)
        self._names = names

    def names(self) -> list[str]:
        return list(self._names() if callable(self._names) else self._names)

    def parse(self, value: object) -> object:
        names = self.names()
        if value not in names:
            raise ValueError(_("must be one of {names}").format(names=", ".join(names)))
        return value

    def constraints(self) -> Schema:
        return {"type": "string", "enum": self.names()}


class Number(Parameter):
    def __init__(self, description: str, low: float, high: float, default: Any = REQUIRED) -> None:
        super().__init__(description, default)
        self._low, self._high = low, high

    def parse(self, value: object) -> object:
        if not is_between(value, self._low, self._high):
            wanted = _("must be a number from {low} to {high}")
            raise ValueError(wanted.format(low=self._low, high=self._high))
        return value

    def constraints(self) -> Schema:
        return {"type": "number", "minimum": self._low, "maximum": self._high}


class Milliseconds(Number):
    def __init__(self, description: str, default: Any = REQUIRED) -> None:
        super().__init__(description, 1, HOUR_MS, default)


class Text(Parameter):
    def __init__(self, description: str, longest: int, default: Any = REQUIRED) -> None:
        super().__init__(description, default)
        self._longest = longest

    def parse(self, value: object) -> str:
        if not isinstance(value, str) or not value.strip() or len(value) > self._longest:
            wanted = _("must be a text of 1 to {most} characters")
            raise ValueError(wanted.format(most=self._longest))
        # JSON can spell half a character, or a NUL, and neither can be shown or passed on.
        return value.encode(errors="replace").decode().replace("\0", "")

    def constraints(self) -> Schema:
        return {"type": "string", "minLength": 1, "maxLength": self._longest}


class Switch(Parameter):
    def parse(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError(_("must be true or false"))
        return value

    def constraints(self) -> Schema:
        return {"type": "boolean"}


class Object(Parameter):
    def parse(self, value: object) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValueError(_("must be an object"))
        return value

    def constraints(self) -> Schema:
        return {"type": "object"}


class Position(Parameter):
    def parse(self, value: object) -> Point:
        match value:
            case {"x": x, "y": y} if all(is_between(n, -FARTHEST, FARTHEST) for n in (x, y)):
                return Point(x, y)
        wanted = _("must be an object with x and y, each a finite number of screen pixels")
        raise ValueError(wanted)

    def constraints(self) -> Schema:
        properties = {axis: {"type": "number"} for axis in "xy"}
        return {"type": "object", "properties": properties, "required": ["x", "y"]}


def is_between(value: object, low: float, high: float) -> bool:
    """False for NaN, and for a boolean, which Python would count as a number."""
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high
