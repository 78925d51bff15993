"""How the pet spends its own time: the part of a behaviour script that isn't rules."""

from collections.abc import Sequence
from typing import NamedTuple

from pomelo_assistant.desktop.geometry import Point, Rect


class Mood(NamedTuple):
    expression: str
    resting: str  # the pose between walks
    pastimes: tuple[str, ...]  # each follows one walk in sixteen
    pace: int = 1


MOODS = {
    "neutral": Mood("neutral", "idle", ("stretch", "dance", "sit", "sit")),
    "calm": Mood("neutral", "sit", ("stretch", "stretch")),
    "happy": Mood("happy", "idle", ("wave", "wave", "dance", "dance", "stretch", "sit")),
    "playful": Mood("happy", "idle", ("dance",) * 6 + ("wave",) * 3, pace=2),
    "curious": Mood("thinking", "idle", ("think",) * 4 + ("sit",)),
    "sleepy": Mood("sleepy", "sit", ("stretch",) * 5),
    "sad": Mood("sad", "sit", ()),
}

# The least and the most seconds between two walks.
PAUSES = {"never": (25, 60), "low": (25, 60), "medium": (4, 10), "high": (1, 3)}

# As shares of the work area, across and down.
PLACES = {
    "top_left": (0, 0),
    "top_center": (0.5, 0),
    "top_right": (1, 0),
    "center": (0.5, 0.5),
    "bottom_left": (0, 1),
    "bottom_center": (0.5, 1),
    "bottom_right": (1, 1),
}


class Habits(NamedTuple):
    mood: str = "neutral"
    preferred: Sequence[str] = ()
    avoid: Sequence[str] = ()
    default_position: str = ""
    walk_frequency: str = "medium"
    sleep_after_idle_seconds: float = 300  # 0 for never


def place_in(area: Rect, name: str) -> Point:
    across, down = PLACES[name]
    return Point(area.left + across * area.width, area.top + down * area.height)
