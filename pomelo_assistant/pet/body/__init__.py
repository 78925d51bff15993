"""Where the pet is and how it holds itself. Every change of pose is blended."""

from typing import Any, NamedTuple

from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.body.ground import Ground
from pomelo_assistant.pet.clock import Clock, Routine, Track

FRAME = 1 / 20
BLEND = (0.16, 0.5, 0.84)  # eased, a frame each


class Look(NamedTuple):
    """All that one picture of the pet depends on, but for its skin."""

    pose: Pose
    size: int
    previous: Pose | None
    blend: float


class Body:
    def __init__(self, clock: Clock, ground: Ground, position: Point) -> None:
        self.pose = Pose()
        self.overlay: dict[str, Any] = {}  # fields that are shown instead of the pose's own
        self._previous: Pose | None = None
        self._blend = 1.0
        self._blending = Track(clock)
        self.ground = ground
        self.place(position)

    @property
    def look(self) -> Look:
        pose, previous = self.pose, self._previous
        if self.overlay:
            pose = pose._replace(**self.overlay)
            previous = previous._replace(**self.overlay) if previous else None
        return Look(pose, self.size, previous, self._blend)

    def place(self, point: Point) -> None:
        """Puts it as near to `point` as it may be, on any monitor."""
        self.field = self.ground.field_at(point)
        self.step_to(self.field.feet.nearest(point))

    def step_to(self, point: Point) -> None:
        self.position = point
        self.size = self.ground.size_at(point, self.field)

    def set(self, **fields: Any) -> None:
        """For what moves within a pose: the phase, a blink, the mouth."""
        self.pose = self.pose._replace(**fields)

    def become(self, pose: Pose) -> None:
        if pose != self.pose:
            self._previous = self._previous if self._blend < 0.5 else self.pose
            self.pose = pose
            self._blending.play(self._ease())

    def _ease(self) -> Routine:
        for self._blend in BLEND:
            yield FRAME
        self._previous, self._blend = None, 1.0
