"""Where the pet's feet may be, and how big it is there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.monitors import Monitor

FARTHEST = 0.8  # its size at the top of the screen
SIZE_STEPS = 8  # few enough that frames are used again, and enough that no step shows


class Field(NamedTuple):
    monitor: Monitor
    feet: Rect  # where the whole pet stays in the monitor's free part


class Ground:
    def __init__(self, monitors: Sequence[Monitor], size: int, reach: Rect) -> None:
        """`reach` is the picture at full `size`, measured from the feet."""
        self.size = size
        self.fields = [Field(monitor, _inside(monitor.free, reach)) for monitor in monitors]

    def field_at(self, point: Point) -> Field:
        if len(self.fields) == 1:
            return self.fields[0]
        return min(
            self.fields, key=lambda field: math.dist(point, field.monitor.free.nearest(point))
        )

    def size_at(self, point: Point, field: Field) -> int:
        nearness = min(max((point.y - field.feet.top) / max(field.feet.height, 1), 0), 1)
        stepped = round(nearness * SIZE_STEPS) / SIZE_STEPS
        return round(self.size * (FARTHEST + (1 - FARTHEST) * stepped))


def _inside(area: Rect, reach: Rect) -> Rect:
    right, bottom = area.right - reach.right, area.bottom - reach.bottom
    top = area.top - math.floor(reach.top * FARTHEST)
    return Rect(min(area.left - reach.left, right), min(top, bottom), right, bottom)
