"""What Pomi can do with its body. Each animation gives a stance for a phase from 0 to 1."""

from collections.abc import Callable, Mapping
from math import cos, pi, radians, sin, tau
from typing import NamedTuple

from pomelo_assistant.avatar.proportions import LEG
from pomelo_assistant.avatar.stances import LEFT, REST, RIGHT, Move, Stance, arm, leg, standing

EXPRESSIONS = ("neutral", "happy", "thinking", "surprised", "sleepy", "sad")
STRIDE = 0.31  # the ground that one walk cycle covers, as a fraction of the size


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


class Animation(NamedTuple):
    stance: Callable[[float], Stance]
    seconds: float  # of one cycle; 0 for a still pose
    portrait: Pose  # its best moment, for a still picture


def stance_of(pose: Pose) -> Stance:
    stance = ANIMATIONS[pose.animation].stance(pose.phase % 1)
    head = stance.get("head", REST)
    # Like an actor, it keeps some of its face to the audience when it stands sideways.
    turn = head.turn + 22 * pose.look_x - 24 * sin(radians(pose.heading))
    stance["head"] = head._replace(nod=head.nod - 12 * pose.look_y, turn=turn)
    return stance


def _idle(phase: float) -> Stance:
    return standing() | {"head": Move(nod=-3)}


def _walk(phase: float) -> Stance:
    """The left heel lands at phase 0. Each part trails the one that carries it."""
    step = 2 * tau * phase
    stride = tau * phase
    height = 0.855 - 0.125 * cos(step - 0.75)
    return {
        "hips": Move(y=height - 1),
        "spine": Move(
            nod=5,
            turn=-7 * cos(stride),
            tip=-4.5 * sin(stride),
            y=0.04 - 0.03 * cos(step - 0.9),
            tall=1 - 0.035 * cos(step - 0.9),
        ),
        "head": Move(
            nod=-7 + 2.5 * cos(step - 1.9), turn=5 * cos(stride), tip=2.5 * sin(stride + 1)
        ),
        "antenna": Move(nod=-6 + 13 * cos(step - 2.8), tip=-10 * sin(stride - 1.5)),
        **_step(LEFT, phase, height),
        **_step(RIGHT, (phase + 0.5) % 1, height),
        **arm(LEFT, -44, swing=-48 * cos(stride - 0.3)),
        **arm(RIGHT, -44, swing=48 * cos(stride - 0.3)),
    }


def _step(side: int, phase: float, height: float) -> Stance:
    """For half the cycle the foot is planted, and goes back exactly as fast as the ground."""
    reach = STRIDE / LEG / 4
    if phase <= 0.5:
        return leg(side, reach * (1 - 4 * phase), height, inward=0.16)
    swing = 2 * phase - 1
    forward = -reach * cos(pi * swing) - 0.2 * sin(tau * swing)
    lift = 0.36 * sin(pi * swing) ** 0.7
    return leg(side, forward, height - lift, toe=-30 * sin(tau * swing), inward=0.16)


def _think(phase: float) -> Stance:
    sway = sin(tau * phase)
    return standing() | {
        "spine": Move(tip=-2 - sway),
        "head": Move(nod=-8, turn=8, tip=-7 - 2 * sway),
        "antenna": Move(tip=-8 * sin(tau * phase - 1)),
        **arm(RIGHT, -8, hug=98, curl=38 + 8 * sin(3 * tau * phase), reach=0.72),
        **arm(LEFT, -45, swing=-25),
    }


def _wave(phase: float) -> Stance:
    beat = tau * phase
    return standing(crouch=0.04 + 0.04 * cos(beat)) | {
        "spine": Move(tip=-5 - sin(beat)),
        "head": Move(nod=-4, tip=-7 - 1.5 * sin(beat - 0.8)),
        "antenna": Move(tip=-9 * sin(beat - 1.6)),
        **arm(RIGHT, -2 + 11 * sin(beat), hug=24, curl=24 + 20 * sin(beat - 0.7), reach=0.72),
    }


def _sit(phase: float) -> Stance:
    return {
        "hips": Move(y=-0.92),
        "spine": Move(nod=-5),
        "leftUpperLeg": Move(nod=-82, turn=24, y=0.12, z=0.35),
        "rightUpperLeg": Move(nod=-82, turn=-24, y=0.12, z=0.35),
        **arm(LEFT, -42, swing=-10),
        **arm(RIGHT, -42, swing=-10),
    }


def _stretch(phase: float) -> Stance:
    effort = min(1, 1.25 * sin(pi * phase) ** 2)
    lean = effort * sin(tau * phase)
    stance = standing() | {
        "spine": Move(nod=-5 * effort, tip=7 * lean, tall=1 + 0.08 * effort),
        "head": Move(nod=-3 - 10 * effort, tip=3 * lean, tall=1 - 0.04 * effort),
        "antenna": Move(nod=-12 * effort, tip=14 * lean),
    }
    for side in (LEFT, RIGHT):
        stance |= arm(
            side, -48 + 62 * effort, hug=26 * effort, curl=18 * effort, reach=0.725 * effort
        )
    return stance


def _dance(phase: float) -> Stance:
    beat = tau * phase
    bounce = -cos(2 * beat)
    stance = standing(crouch=0.28 * max(0, -bounce), hop=0.24 * max(0, bounce)) | {
        "spine": Move(turn=14 * sin(beat), tip=7 * sin(beat), tall=1 + 0.04 * bounce),
        "head": Move(nod=-4, turn=-6 * sin(beat), tip=5 * sin(beat - 0.7)),
        "antenna": Move(tip=20 * sin(beat - 1.5)),
    }
    for side in (LEFT, RIGHT):
        up = side * sin(beat)
        stance |= arm(side, -16 + 28 * up, hug=24, curl=15 + 15 * up, reach=0.4 + 0.4 * up)
    return stance


def _sleep(phase: float) -> Stance:
    return _sit(phase) | {
        "spine": Move(nod=2, tip=-3, tall=0.97),
        "head": Move(nod=7, tip=-9),
        "antenna": Move(nod=8, tip=-24),
        **arm(LEFT, -55, swing=15),
        **arm(RIGHT, -55, swing=15),
    }


def _dragged(phase: float) -> Stance:
    beat = tau * phase
    stance = {
        "hips": Move(y=0.18, tip=3 * sin(beat)),
        "spine": Move(tall=1.05),
        "head": Move(nod=-3, tip=-3 * sin(beat), tall=0.97),
        "antenna": Move(tip=12 * sin(beat - 1.2)),
    }
    for side in (LEFT, RIGHT):
        kick = side * sin(beat)
        stance |= arm(side, 12 + 7 * kick, hug=28, curl=26, reach=0.72)
        stance |= leg(side, 0.45 * kick, 0.95, toe=-22 + 30 * kick, splay=14)
    return stance


ANIMATIONS: Mapping[str, Animation] = {
    portrait.animation: Animation(stance, seconds, portrait)
    for stance, seconds, portrait in (
        (_idle, 0, Pose("idle")),
        (_walk, 0.7, Pose("walk", 0.92, heading=55)),
        (_think, 2.4, Pose("think", expression="thinking", glow=1)),
        (_wave, 0.6, Pose("wave", 0.2, heading=8, expression="happy", glow=1)),
        (_sit, 0, Pose("sit", heading=-15)),
        (_stretch, 2.4, Pose("stretch", 0.45, blink=1, mouth=0.7)),
        (_dance, 1.0, Pose("dance", 0.25, expression="happy", glow=1)),
        (_sleep, 0, Pose("sleep", expression="sleepy", blink=1)),
        (_dragged, 0.6, Pose("dragged", 0.2, expression="surprised")),
    )
}
