"""The shape that every back end gives to something that can be adjusted."""

from collections.abc import Callable
from typing import Any, NamedTuple

# A back end's own value, as JSON, exact enough to be put back: a theme's name, not "dark".
State = Any


class Switch(NamedTuple):
    read: Callable[[], State]
    write: Callable[[State], object]
    is_on: Callable[[State], bool] = bool
    turned: Callable[[State, bool], State] = lambda _state, on: on


class Dial(NamedTuple):
    read: Callable[[], State]
    write: Callable[[State], object]
    percent: Callable[[State], int]
    turned: Callable[[State, int], State]
