"""A body's proportions, which let one pose fit both the stubby robot and a human figure."""

from collections.abc import Set
from math import acos, atan2, degrees, hypot, sqrt
from typing import NamedTuple

from pomelo_assistant.avatar.robot.proportions import ANKLE, LEG
from pomelo_assistant.avatar.stances import LEFT, RIGHT, SIDES, Move, Stance

STRIDE = 0.31  # the ground that the robot covers in one walk cycle, as a fraction of the size
WALK_SECONDS = 0.7


class Physique(NamedTuple):
    """Lengths are in the figure's own units, of which it is about one tall."""

    human: bool = False
    bones: Set[str] = frozenset()
    scale: float = 1  # how large it is drawn, for a given size
    hips: float = ANKLE + LEG  # above the ground
    leg: float = LEG  # from the hip joint down to the ankle
    ankle: float = ANKLE
    thigh: tuple[float, float] = (0, 0.5)  # at rest, forward and down in leg lengths
    shin: tuple[float, float] = (0, 0.5)
    arm_lift: float = 0  # degrees above the horizontal at rest
    eye_level: float = 0.65  # as drawn, in fractions of the size
    walk_seconds: float = WALK_SECONDS

    @property
    def stride(self) -> float:
        """All walk at one speed, so longer legs take fewer steps."""
        return STRIDE * self.walk_seconds / WALK_SECONDS

    def height_over(self, reach: float) -> float:
        """The highest that the hips can be with the feet so far before and behind them."""
        length = hypot(*self.thigh) + hypot(*self.shin)
        away = reach + abs(self.thigh[0] + self.shin[0])
        return sqrt(max(0.25, min(1, length**2 - away**2)))

    def pick(self, robot: float, human: float) -> float:
        return human if self.human else robot

    def arm(
        self,
        side: int,
        lift: float,
        swing: float = 0,
        hug: float = 0,
        curl: float = 0,
        twist: float = 0,
        reach: float = 0,
    ) -> Stance:
        """`lift` is above the horizontal, `swing` forward under the shoulder and `hug` forward
        round the chest. `curl` bends the elbow: forward, or upward with a `twist` of 90, as the
        robot's always does. `reach` telescopes the robot's arm, too short to clear its head."""
        name = SIDES[side]
        if not self.human:
            return {
                f"{name}UpperArm": Move(nod=-swing, turn=-side * hug, tip=side * lift),
                f"{name}LowerArm": Move(tip=side * curl, x=side * reach / 2),
                f"{name}Hand": Move(x=side * reach / 2),
            }
        upper = Move(-swing, -side * hug, side * (lift - self.arm_lift), roll=-twist)
        return {f"{name}UpperArm": upper, f"{name}LowerArm": Move(turn=-side * curl)}

    def foot(
        self,
        side: int,
        forward: float,
        down: float,
        toe: float = 0,
        splay: float = 0,
        inward: float = 0,
    ) -> Stance:
        """Puts the ankle so many leg lengths from the hip, with the toe raised by `toe` degrees."""
        thigh, shin = hypot(*self.thigh), hypot(*self.shin)
        forward += self.thigh[0] + self.shin[0]
        aim, far = atan2(forward, down), hypot(forward, down)
        upper = degrees(aim + _corner(thigh, far, shin) - atan2(*self.thigh))
        lower = degrees(aim - _corner(shin, far, thigh) - atan2(*self.shin))
        name = SIDES[side]
        return {
            f"{name}UpperLeg": Move(nod=-upper, turn=side * splay, x=-side * inward),
            f"{name}LowerLeg": Move(nod=upper - lower),
            f"{name}Foot": Move(nod=lower - toe),
        }

    def standing(self, crouch: float = 0, hop: float = 0) -> Stance:
        """Both feet under the hips, and the arms at ease."""
        splay, lift, curl = self.pick(10, 4), self.pick(-48, -72), self.pick(0, 12)
        return {
            "hips": Move(y=hop - crouch),
            **self.foot(LEFT, 0, 1 - crouch, splay=splay),
            **self.foot(RIGHT, 0, 1 - crouch, splay=splay),
            **self.arm(LEFT, lift, curl=curl),
            **self.arm(RIGHT, lift, curl=curl),
        }


ROBOT = Physique()


def _corner(a: float, b: float, opposite: float) -> float:
    """A triangle's angle between two sides; 0 if they can't meet."""
    return acos(max(-1, min(1, (a * a + b * b - opposite * opposite) / (2 * a * b or 1))))
