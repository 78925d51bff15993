"""A stance: how each bone is moved, in VRM's normalised humanoid space.

At rest the figure is in a T-pose facing +Z, its left toward +X, and every bone's axes are the
world's. So a turn about X nods forward, about Y turns to its left, and about Z tips to its right.
"""

from math import acos, atan2, cos, degrees, hypot, radians, sin
from struct import Struct
from typing import NamedTuple

from pomelo_assistant.avatar.proportions import LEG

LEFT, RIGHT = 1, -1
_NAMES = {LEFT: "left", RIGHT: "right"}
_MOTION = Struct("10f")
_HALF_RADIAN = radians(0.5)


class Move(NamedTuple):
    """Degrees about Z, then X, then Y; a shift in leg lengths; and cartoon scaling."""

    nod: float = 0
    turn: float = 0
    tip: float = 0
    x: float = 0
    y: float = 0
    z: float = 0
    tall: float = 1  # keeps the volume
    size: float = 1

    def motion(self) -> bytes:
        """As the rasterizer takes it: a quaternion, a shift and a scale."""
        nod, turn, tip, x, y, z, tall, size = self
        nod, turn, tip = nod * _HALF_RADIAN, turn * _HALF_RADIAN, tip * _HALF_RADIAN
        cx, sx, cy, sy, cz, sz = cos(nod), sin(nod), cos(turn), sin(turn), cos(tip), sin(tip)
        wide = size / tall**0.5
        return _MOTION.pack(
            cy * sx * cz + sy * cx * sz,
            sy * cx * cz - cy * sx * sz,
            cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz,
            x * LEG,
            y * LEG,
            z * LEG,
            wide,
            size * tall,
            wide,
        )


Stance = dict[str, Move]
REST = Move()


def blended(a: Stance, b: Stance, share: float) -> Stance:
    stance = {
        bone: Move._make(
            x + (y - x) * share for x, y in zip(a.get(bone, REST), b.get(bone, REST), strict=True)
        )
        for bone in a | b
    }
    # Half way to sitting, the hips have dropped further than the legs have risen.
    sunk = max(0, *(-_ankle_height(stance, name) for name in _NAMES.values()))
    return stance | {"hips": stance["hips"]._replace(y=stance["hips"].y + sunk)}


def _ankle_height(stance: Stance, name: str) -> float:
    """In leg lengths above where it is when standing."""
    thigh, shin = stance[f"{name}UpperLeg"], stance.get(f"{name}LowerLeg", REST)
    drop = (cos(radians(thigh.nod)) + cos(radians(thigh.nod + shin.nod))) / 2
    return 1 + stance["hips"].y + thigh.y - drop


def arm(
    side: int, lift: float, swing: float = 0, reach: float = 0, curl: float = 0, hug: float = 0
) -> Stance:
    """`lift` is above the horizontal, `swing` forward under the shoulder and `hug` forward round
    the chest; `curl` bends the elbow up. `reach` telescopes an arm too short to clear the head."""
    name = _NAMES[side]
    return {
        f"{name}UpperArm": Move(nod=-swing, turn=-side * hug, tip=side * lift),
        f"{name}LowerArm": Move(tip=side * curl, x=side * reach / 2),
        f"{name}Hand": Move(x=side * reach / 2),
    }


def leg(
    side: int, forward: float, down: float, toe: float = 0, splay: float = 0, inward: float = 0
) -> Stance:
    """Puts the ankle so many leg lengths from the hip, with the toe raised by `toe` degrees."""
    aim = degrees(atan2(forward, down))
    bend = degrees(acos(min(1, hypot(forward, down))))
    name = _NAMES[side]
    return {
        f"{name}UpperLeg": Move(nod=-aim - bend, turn=side * splay, x=-side * inward),
        f"{name}LowerLeg": Move(nod=2 * bend),
        f"{name}Foot": Move(nod=aim - bend - toe),
    }


def standing(crouch: float = 0, hop: float = 0) -> Stance:
    """Both feet under the hips, and the arms at ease."""
    return {
        "hips": Move(y=hop - crouch),
        **leg(LEFT, 0, 1 - crouch, splay=10),
        **leg(RIGHT, 0, 1 - crouch, splay=10),
        **arm(LEFT, -48),
        **arm(RIGHT, -48),
    }
