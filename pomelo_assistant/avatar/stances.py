"""A stance: how each bone is moved, in VRM's normalised humanoid space.

At rest the figure is in a T-pose facing +Z, its left toward +X, and every bone's axes are the
world's. So a turn about X nods forward, about Y turns to its left, and about Z tips to its right.
"""

from math import cos, radians
from typing import NamedTuple

LEFT, RIGHT = 1, -1
SIDES = {LEFT: "left", RIGHT: "right"}
SEAT = "seat"  # not a bone: its `y` is how far above the soles the figure is supported


class Move(NamedTuple):
    """Degrees of roll about X, then about Z, X and Y; a shift in leg lengths; cartoon scaling."""

    nod: float = 0
    turn: float = 0
    tip: float = 0
    roll: float = 0
    x: float = 0
    y: float = 0
    z: float = 0
    tall: float = 1  # keeps the volume
    size: float = 1


Stance = dict[str, Move]
REST = Move()


def blended(a: Stance, b: Stance, share: float) -> Stance:
    stance = _mixed(a, b, share)
    # Half way to sitting, the hips have dropped further than the legs have risen.
    sunk = max(0, min(0, _lower_ankle(a), _lower_ankle(b)) - _lower_ankle(stance))
    return stance | {"hips": stance["hips"]._replace(y=stance["hips"].y + sunk)}


def _mixed(a: Stance, b: Stance, share: float) -> Stance:
    stance = a | b
    for bone in stance:
        if (start := a.get(bone, REST)) != (end := b.get(bone, REST)):
            stance[bone] = Move(*[x + (y - x) * share for x, y in zip(start, end, strict=True)])
    return stance


def _lower_ankle(stance: Stance) -> float:
    """In leg lengths above where it is when standing."""
    heights = []
    for name in SIDES.values():
        thigh, shin = stance.get(f"{name}UpperLeg", REST), stance.get(f"{name}LowerLeg", REST)
        drop = (cos(radians(thigh.nod)) + cos(radians(thigh.nod + shin.nod))) / 2
        heights.append(1 + stance["hips"].y + thigh.y - drop)
    return min(heights)
