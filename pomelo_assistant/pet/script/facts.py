"""What a rule's condition can ask, and when each answer can next change.

A condition arrives as nested lists:

    ["and" | "or", CONDITION…]    ["not", CONDITION]
    ["flag", NAME]                ["window", NAME]
    ["event", NAME, TARGET]       ["range", QUANTITY, LOW, HIGH]    LOW <= QUANTITY < HIGH
"""

import math
import time
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

Condition = list[Any]
Truth = bool | None  # None is unknown, as much is under Wayland

LONGEST_WAIT = 300.0  # the loop's clock misses a suspend, and a change of time zone
RETURN_SECONDS = 2.0  # nothing announces the first key after a pause


class Facts:
    """Each answer is looked up once, and kept until it is said to be stale."""

    def __init__(self, pet: "Pet") -> None:
        self.event: tuple[str, str] | None = None  # what is happening at this instant
        self._pet = pet
        self._known: dict[str, Any] = {}
        self._windows: dict[str, Truth] = {}

    def forget(self, name: str) -> None:
        self._known.pop(name, None)
        if name in ("active_window", "fullscreen"):
            self._windows.clear()

    def holds(self, condition: Condition) -> Truth:
        kind = condition[0]
        if kind == "range":
            value = self.value(condition[1])
            return None if value is None else bool(condition[2] <= value < condition[3])
        if kind == "flag":
            value = self.value(condition[1])
            return None if value is None else bool(value)
        if kind == "window":
            return self._window_is(condition[1])
        if kind == "event":
            return self.event is not None and (
                self.event[0] == condition[1] and condition[2] in ("", self.event[1])
            )
        if kind == "not":
            truth = self.holds(condition[1])
            return None if truth is None else not truth
        decisive, unknown = kind == "or", False
        for part in condition[1:]:
            truth = self.holds(part)
            if truth is decisive:
                return decisive
            unknown |= truth is None
        return None if unknown else not decisive

    def value(self, name: str) -> Any:
        if name not in self._known:
            self._known[name] = self._look_up(name)
        return self._known[name]

    def seconds_until_change(self, thresholds: Mapping[str, Sequence[int]]) -> float:
        """`thresholds` has, for each quantity, where its ranges begin and end, in order."""
        waits = [LONGEST_WAIT]
        for name, marks in thresholds.items():
            if (value := self.value(name)) is not None:
                passed = bisect_right(marks, value)
                waits.append((marks[passed] if passed < len(marks) else math.inf) - value)
                if name == "idle_seconds" and passed:
                    waits.append(RETURN_SECONDS)
        return min(waits) + 0.01

    def _window_is(self, name: str) -> Truth:
        if name not in self._windows:
            self._windows[name] = self._pet.probe.window_is(name)
        return self._windows[name]

    def _look_up(self, name: str) -> Any:
        if name == "idle":
            return self._pet.behaviour.seconds_alone
        if name in ("clock", "week"):
            now = time.time()
            local = time.localtime(now)
            clock = local.tm_hour * 3600 + local.tm_min * 60 + local.tm_sec + now % 1
            return clock if name == "clock" else clock + local.tm_wday * 86400
        reading = self._pet.probe.read(name)
        return reading["status"] == "playing" if name == "media" and reading else reading
