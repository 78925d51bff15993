"""What the pet does next. The user's hand comes first, then the conversation, then its own will."""

import math
from random import Random
from typing import Literal, Protocol

from pomelo_assistant import settings
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.pet import moves
from pomelo_assistant.pet.body import Body
from pomelo_assistant.pet.clock import Clock, Routine, Track

Attention = Literal["off", "listening", "thinking", "speaking", "done", "sorry"]

SLEEP_AFTER = 5 * 60  # seconds without a key or the mouse
ROUTES_COMPARED = 5
SLOPING_SHARE = 0.3


class Senses(Protocol):
    def pointer(self) -> Point: ...
    def idle_seconds(self) -> float: ...
    def covered(self) -> list[Rect]: ...


class Behaviour:
    def __init__(self, body: Body, senses: Senses, clock: Clock, random: Random) -> None:
        self.attention: Attention = "off"
        self.held = False
        self.paused = False
        self._body = body
        self._senses = senses
        self._random = random
        self._track = Track(clock)

    @property
    def free(self) -> bool:
        return self.attention == "off" and not self.held

    def attend(self, attention: Attention) -> None:
        if attention != self.attention:
            self.attention = attention
            self.resume()

    def hold(self, held: bool) -> None:
        self.held = held
        self.resume()

    def pause(self, paused: bool) -> None:
        """Nobody can see it, so nothing is worth a frame."""
        if paused != self.paused:
            self.paused = paused
            self.resume()

    def do(self, routine: Routine) -> None:
        """Then it goes back to what it was about."""
        if not self.paused:
            self._track.play(self._after(routine))

    def resume(self) -> None:
        if self.paused:
            self._track.stop()
        else:
            self._track.play(self._after(None))

    def arrive(self) -> Routine:
        """Walks in from where it stands, and says hello."""
        feet, position = self._body.field.feet, self._body.position
        yield from moves.walk(
            self._body, feet.nearest(Point(position.x - self._body.size, position.y))
        )
        yield from moves.perform(self._body, moves.acting("wave"), 1)

    def approach(self) -> Routine:
        """Hurries toward the pointer."""
        pointer, size = self._senses.pointer(), self._body.size
        side = math.copysign(size, self._body.position.x - pointer.x)
        target = self._body.field.feet.nearest(Point(pointer.x + side, pointer.y + size))
        return moves.walk(self._body, target, 2, "happy")

    def _after(self, first: Routine | None) -> Routine:
        if first:
            yield from first
        if self.held:
            yield from moves.perform(self._body, moves.acting("dragged"))
        yield from self._live() if self.attention == "off" else self._attend()

    def _attend(self) -> Routine:
        match self.attention:
            case "thinking":
                yield from moves.think(self._body)
            case "speaking":
                yield from moves.talk(self._body, self._random)
            case "done" | "sorry":
                expression = "happy" if self.attention == "done" else "sad"
                yield from moves.hold(self._body, Pose(expression=expression, glow=1.0), 3)
                self.attention = "listening"
        yield from self._stand(Pose(glow=1.0), math.inf)

    def _live(self) -> Routine:
        while True:
            yield from self._stand(Pose(), self._random.uniform(4, 10))
            if self._senses.idle_seconds() > SLEEP_AFTER:
                yield from self._nap()
            elif settings.WANDER.get():
                yield from moves.walk(self._body, self._pick_target())
                yield from self._pastime()

    def _pastime(self) -> Routine:
        match self._random.randrange(16):
            case 0:
                yield from moves.perform(self._body, moves.acting("stretch"), 1)
            case 1:
                yield from moves.perform(self._body, moves.acting("dance"), 2)
            case 2 | 3:
                yield from self._stand(Pose("sit"), self._random.uniform(8, 16))

    def _nap(self) -> Routine:
        yield from moves.hold(self._body, Pose("sit", expression="sleepy"), 3)
        self._body.become(moves.acting("sleep"))
        while self._senses.idle_seconds() > SLEEP_AFTER:
            yield 2
        yield from moves.perform(self._body, moves.acting("stretch"), 1)

    def _stand(self, pose: Pose, seconds: float) -> Routine:
        return moves.stand(self._body, pose, seconds, self._senses.pointer, self._random)

    def _pick_target(self) -> Point:
        """Prefers bare desktop: walking over a window is in the way, and makes it repaint."""
        start, size = self._body.position, self._body.size
        windows = self._senses.covered()
        # Level walks keep its size, and so need no new frames.
        slope = 0.6 if self._random.random() < SLOPING_SHARE else 0

        def candidate() -> Point:
            across = self._random.choice((-1, 1)) * self._random.uniform(1, 4) * size
            down = self._random.uniform(-slope, slope) * abs(across)
            return self._body.field.feet.nearest(Point(start.x + across, start.y + down))

        def cost(target: Point) -> float:
            along = [
                Point(
                    start.x + (target.x - start.x) * t,
                    start.y + (target.y - start.y) * t - size / 2,
                )
                for t in (0.33, 0.67, 1, 1)  # it stays longest at the end
            ]
            in_the_way = sum(any(window.holds(point) for window in windows) for point in along)
            # Over windows, the lower the better: work is mostly done above.
            height = 1 - target.y / max(self._body.field.feet.bottom, 1)
            return in_the_way * (1 + height) + 10 * (math.dist(start, target) < size / 2)

        return min((candidate() for _ in range(ROUTES_COMPARED)), key=cost)
