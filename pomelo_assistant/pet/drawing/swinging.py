"""Lets an avatar's springs swing freely while it is dragged and just after it changes pose.

Such frames are painted one by one. The rest of the time the springs are settled into the pose,
and its pictures can be kept.
"""

from pomelo_assistant.avatar._rasterizer import mix_turns
from pomelo_assistant.avatar.puppet import Puppet
from pomelo_assistant.avatar.puppet.springs import Swing
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.body import FRAME, Look
from pomelo_assistant.pet.clock import Clock, Routine, Track

LOOSE_FRAMES = 16
SETTLING_FRAMES = 6  # the last of them, which ease into the settled pose
FASTEST = 0.06  # heights a frame; a flung figure would only wrap its hair round itself


class Swinging:
    def __init__(self, puppet: Puppet, clock: Clock) -> None:
        self._puppet = puppet
        self._track = Track(clock)
        self._last: tuple[Look, Point] | None = None
        self._swing: Swing | None = None
        self._turns: bytes | None = None
        self._frames_left = 0
        self._due = False

    def turns(self, look: Look, feet: Point) -> bytes | None:
        """None while the springs are settled."""
        before, was_at = self._last or (look, feet)
        animation = look.pose.animation
        changed = animation not in (before.pose.animation, "walk")
        if changed or (animation == "dragged" and feet != was_at):
            self._frames_left = LOOSE_FRAMES
            if not self._swing:
                self._swing = self._puppet.loosen(before.pose, before.previous, before.blend)
                self._track.play(self._count())
        if self._swing and not self._due:
            return self._turns
        self._last, self._due = (look, feet), False
        if self._swing:
            self._turns = self._follow(self._swing, look, feet, was_at)
        return self._turns

    def _follow(self, swing: Swing, look: Look, feet: Point, was_at: Point) -> bytes:
        height = look.size * self._puppet.physique.scale
        right, up = (
            max(-FASTEST, min(FASTEST, pixels / height))
            for pixels in (feet.x - was_at.x, was_at.y - feet.y)
        )
        posed = look.pose, look.previous, look.blend
        free = swing.follow(*self._puppet.motions(*posed), right, up)
        calm = max(0, 1 - self._frames_left / (SETTLING_FRAMES + 1))
        return mix_turns(free, self._puppet.settled(*posed), calm)

    def _count(self) -> Routine:
        while self._frames_left:
            self._due = True
            yield FRAME
            self._frames_left -= 1
        self._swing = self._turns = None
