"""What Pomi can do with its body. Each animation gives a stance for a phase from 0 to 1.

Where the robot and a human figure need different numbers, `by(robot, human)` picks one.
"""

from collections.abc import Callable, Mapping
from math import cos, pi, sin, tau
from typing import NamedTuple

from pomelo_assistant.avatar.physique import STRIDE as STRIDE
from pomelo_assistant.avatar.physique import WALK_SECONDS, Physique
from pomelo_assistant.avatar.stances import LEFT, RIGHT, SEAT, SIDES, Move, Stance

EXPRESSIONS = ("neutral", "happy", "thinking", "surprised", "sleepy", "sad")
THIGH_DEPTH = 0.055  # from a human figure's hip joint to what it sits on


class Pose(NamedTuple):
    animation: str = "idle"
    phase: float = 0
    heading: float = 0  # degrees: 0 faces the viewer, 90 the right of the screen
    look_x: float = 0  # -1 to 1, toward the right of the screen
    look_y: float = 0  # -1 to 1, upward
    expression: str = "neutral"
    blink: float = 0
    mouth: float = 0
    glow: float = 0


class Acting(NamedTuple):
    """What a clip does with the face."""

    expressions: Mapping[str, float] = {}
    gaze: tuple[float, float] = (0, 0)  # degrees to its left and upward


class Animation(NamedTuple):
    stance: Callable[[float, Physique], Stance]
    seconds: float  # of one cycle; 0 for a still pose
    portrait: Pose  # its best moment, for a still picture
    acting: Callable[[float], Acting] = lambda phase: Acting()


def _idle(phase: float, body: Physique) -> Stance:
    return body.standing() | {"head": Move(nod=body.pick(-3, 0))}


def _walk(phase: float, body: Physique) -> Stance:
    """The left heel lands at phase 0. Each part trails the one that carries it."""
    by, step, stride = body.pick, 2 * tau * phase, tau * phase
    reach = body.stride / (body.scale * body.leg) / 4
    dip = 1 - body.height_over(reach)
    height = by(0.855 - 0.125 * cos(step - 0.75), 0.995 - dip * (1 + cos(step)) / 2)
    stance = {
        "hips": Move(y=height - 1),
        "spine": Move(
            nod=by(5, 3),
            turn=by(-7, 6) * cos(stride),
            tip=by(-4.5, -1.5) * sin(stride),
            y=by(0.04 - 0.03 * cos(step - 0.9), 0),
            tall=by(1 - 0.035 * cos(step - 0.9), 1),
        ),
        "head": Move(
            nod=by(-7, -3) + by(2.5, 1) * cos(step - 1.9),
            turn=by(5, -5) * cos(stride),
            tip=by(2.5, 1.5) * sin(stride + 1),
        ),
        "antenna": Move(nod=-6 + 13 * cos(step - 2.8), tip=-10 * sin(stride - 1.5)),
    }
    for side, own_phase in ((LEFT, phase), (RIGHT, (phase + 0.5) % 1)):
        swing = -side * cos(stride - 0.3)
        stance |= _step(body, side, own_phase, reach, height)
        stance |= body.arm(
            side, by(-44, -72), by(48, 19) * swing - by(0, 5), curl=by(0, 16 + 8 * swing)
        )
    return stance


def _step(body: Physique, side: int, phase: float, reach: float, height: float) -> Stance:
    """For half the cycle the foot is planted, and goes back exactly as fast as the ground."""
    by = body.pick
    if phase <= 0.5:
        return body.foot(side, reach * (1 - 4 * phase), height, inward=by(0.16, 0))
    swing = 2 * phase - 1
    forward = -reach * cos(pi * swing) - by(0.2, 0.06) * sin(tau * swing)
    lift = by(0.36, 0.11 - 0.09 * (swing - 0.5)) * sin(pi * swing) ** 0.7
    toe = by(-30, -17) * sin(tau * swing)
    return body.foot(side, forward, height - lift, toe, inward=by(0.16, 0))


def _think(phase: float, body: Physique) -> Stance:
    by, sway, tap = body.pick, sin(tau * phase), sin(3 * tau * phase)
    curl = by(38, 142) + by(8, 3) * tap
    return body.standing() | {
        "spine": Move(tip=-2 - sway),
        "head": Move(nod=by(-8, -2), turn=8, tip=-7 - 2 * sway),
        "antenna": Move(tip=-8 * sin(tau * phase - 1)),
        **body.arm(RIGHT, by(-8, -82), by(0, 26), by(98, 0), curl, twist=-30, reach=0.72),
        **body.arm(LEFT, by(-45, -76), by(-25, 22), curl=by(0, 82), twist=-68),
    }


def _wave(phase: float, body: Physique) -> Stance:
    by, beat = body.pick, tau * phase
    lift, curl = by(-2, -36) + by(11, 4) * sin(beat), by(24, 98) + 20 * sin(beat - 0.7)
    return body.standing(crouch=by(0.04, 0.003) * (1 + cos(beat))) | {
        "spine": Move(tip=by(-5, -3) - sin(beat)),
        "head": Move(nod=by(-4, 0), tip=-7 - 1.5 * sin(beat - 0.8)),
        "antenna": Move(tip=-9 * sin(beat - 1.6)),
        **body.arm(RIGHT, lift, hug=24, curl=curl, twist=80, reach=0.72),
    }


def _sit(phase: float, body: Physique) -> Stance:
    """Long legs would only show their soles, so a human figure sits turned aside."""
    by = body.pick
    stance = {
        "hips": Move(turn=by(0, -42), x=by(0, 0.28), y=-_seat(body), z=by(0, -0.35)),
        "spine": Move(nod=by(-5, -8), turn=by(0, 10)),
        "head": Move(nod=by(0, 6), turn=by(0, 30)),
    }
    for side, name in SIDES.items():
        stance |= body.arm(side, by(-42, -62), swing=by(-10, -24), curl=by(0, 10))
        if body.human:
            down = (THIGH_DEPTH - body.ankle) / body.leg
            stance |= body.foot(side, 0.92 + 0.04 * side, down, toe=38)
            stance[f"{name}Hand"] = Move(tip=side * 55)
        else:
            stance[f"{name}UpperLeg"] = Move(nod=-82, turn=side * 24, y=0.12, z=0.35)
    return stance


def _perch(phase: float, body: Physique) -> Stance:
    """On an edge, with the legs hanging over it: a human figure's aside, for its skirt's sake."""
    by = body.pick
    stance = _sit(phase, body) | {
        SEAT: Move(y=_seat(body)),
        "hips": Move(turn=by(0, -42)),
        "spine": Move(nod=by(-5, 3), turn=by(0, 18)),
        "head": Move(nod=by(0, -2), turn=by(0, 22), tip=by(0, 4)),
    }
    for side, name in SIDES.items():
        stance[f"{name}LowerLeg"] = Move(nod=by(45, 66) + 10 * side)
        if body.human:
            stance[f"{name}UpperLeg"] = Move(nod=-74, turn=-3 * side)
            stance[f"{name}Foot"] = Move(nod=22)
            stance |= body.arm(side, -68, swing=-10, curl=24)
    return stance


def _seat(body: Physique) -> float:
    """How far the hips come down to sit, in leg lengths."""
    return body.pick(0.92, 1 + (body.ankle - THIGH_DEPTH) / body.leg)


def _stretch(phase: float, body: Physique) -> Stance:
    by, effort = body.pick, min(1, 1.25 * sin(pi * phase) ** 2)
    lean = effort * sin(tau * phase)
    stance = body.standing() | {
        "spine": Move(nod=-5 * effort, tip=7 * lean, tall=1 + by(0.08, 0) * effort),
        "head": Move(nod=-3 - 10 * effort, tip=3 * lean, tall=1 - by(0.04, 0) * effort),
        "antenna": Move(nod=-12 * effort, tip=14 * lean),
    }
    # Elbows fold on the way up, so that the arms never stand straight out.
    curl = by(18 * effort, 12 + 8 * effort + 115 * sin(pi * effort) ** 0.7)
    for side in SIDES:
        lift = by(-48, -72) + by(62, 108) * effort
        stance |= body.arm(side, lift, 0, by(26, 14) * effort, curl, 80 * effort, 0.725 * effort)
    return stance


def _dance(phase: float, body: Physique) -> Stance:
    by, beat = body.pick, tau * phase
    bounce = -cos(2 * beat)
    stance = body.standing(by(0.28, 0.07) * max(0, -bounce), by(0.24, 0.05) * max(0, bounce)) | {
        "spine": Move(turn=14 * sin(beat), tip=7 * sin(beat), tall=1 + by(0.04, 0) * bounce),
        "head": Move(nod=-4, turn=-6 * sin(beat), tip=5 * sin(beat - 0.7)),
        "antenna": Move(tip=20 * sin(beat - 1.5)),
    }
    for side in SIDES:
        up = side * sin(beat)
        lift, curl = by(-16, -30) + by(28, 36) * up, by(15, 88) + by(15, -26) * up
        stance |= body.arm(side, lift, 0, 24, curl, twist=50 + 30 * up, reach=0.4 + 0.4 * up)
    return stance


def _sleep(phase: float, body: Physique) -> Stance:
    by = body.pick
    stance = _sit(phase, body) | {
        "spine": Move(nod=by(2, 10), tip=-3, tall=by(0.97, 1)),
        "head": Move(nod=by(7, 6), turn=by(0, 16), tip=-9),
        "antenna": Move(nod=8, tip=-24),
    }
    for side, name in SIDES.items():
        stance[f"{name}Hand"] = Move()
        stance |= body.arm(side, by(-55, -76), by(15, 20), curl=by(0, 68), twist=-35)
    return stance


def _dragged(phase: float, body: Physique) -> Stance:
    by, beat = body.pick, tau * phase
    stance = {
        "hips": Move(y=by(0.18, 0.04), tip=3 * sin(beat)),
        "spine": Move(nod=by(0, 6), tall=by(1.05, 1)),
        "head": Move(nod=by(-3, -6), tip=-3 * sin(beat), tall=by(0.97, 1)),
        "antenna": Move(tip=12 * sin(beat - 1.2)),
    }
    for side in SIDES:
        kick = side * sin(beat)
        lift, curl = by(12, -44) + by(7, 12) * kick, by(26, 112 + 14 * kick)
        stance |= body.arm(side, lift, hug=28, curl=curl, twist=72, reach=0.72)
        forward, down = by(0.45, 0.2) * kick - by(0, 0.1), by(0.95, 0.88 + 0.07 * kick)
        stance |= body.foot(side, forward, down, by(-22, -42) + by(30, 14) * kick, by(14, 6))
    return stance


ANIMATIONS: Mapping[str, Animation] = {
    portrait.animation: Animation(stance, seconds, portrait)
    for stance, seconds, portrait in (
        (_idle, 0, Pose("idle")),
        (_walk, WALK_SECONDS, Pose("walk", 0.92, heading=55)),
        (_think, 2.4, Pose("think", expression="thinking", glow=1)),
        (_wave, 0.6, Pose("wave", 0.2, heading=8, expression="happy", glow=1)),
        (_sit, 0, Pose("sit", heading=-15)),
        (_perch, 0, Pose("perch", heading=-15)),
        (_stretch, 2.4, Pose("stretch", 0.45, blink=1, mouth=0.7)),
        (_dance, 1.0, Pose("dance", 0.25, expression="happy", glow=1)),
        (_sleep, 0, Pose("sleep", expression="sleepy", blink=1)),
        (_dragged, 0.6, Pose("dragged", 0.2, expression="surprised")),
    )
}
