"""What the pet does while nobody asks anything of it."""

import math
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Protocol

from pomelo_assistant import settings
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.pet.body import Body, moves
from pomelo_assistant.pet.clock import Routine
from pomelo_assistant.pet.conduct.habits import MOODS, PAUSES, Habits, place_in
from pomelo_assistant.pet.conduct.modes import Claim

if TYPE_CHECKING:
    from pomelo_assistant.pet.conduct.perch import Perch

ROUTES_COMPARED = 5
SLOPING_SHARE = 0.3
HOMEWARD_SHARE = 0.3
CLIMBING_SHARE = 0.2
SEAT_SEARCH_SECONDS = 3.0


class Senses(Protocol):
    def pointer(self) -> Point: ...
    def idle_seconds(self) -> float: ...
    def covered(self) -> list[Rect]: ...


class Leisure:
    def __init__(self, body: Body, senses: Senses, perch: "Perch", random: Random) -> None:
        self.habits = Habits()
        self.being_read: Callable[[], bool] = lambda: False  # a bubble or a panel beside it
        self._body = body
        self._senses = senses
        self._perch = perch
        self._random = random
        self._wish = Claim()

    def live(self, wish: Claim, linger: float) -> Routine:
        """`linger` is how long it stays where it is, even if it wishes to sit on a window."""
        self._wish = wish
        if self._perch.lost:
            yield from moves.fall(self._body)
            self._perch.leave()
        if wish.mode == "sleep":
            self._body.become(moves.acting("sleep"))
            return
        if wish.idle_behavior == "sit_on_window":
            if linger > 0:
                yield from self._rest(linger)
            while True:
                if not self._perch.seated:
                    yield from self._climb(preferred_only=False)
                yield from self._rest(60 if self._perch.seated else SEAT_SEARCH_SECONDS)
        frequency = "low" if wish.idle_behavior else self.habits.walk_frequency
        while True:
            yield from self._rest(self._random.uniform(*PAUSES[frequency]))
            if self._may_wander and not self.being_read():
                yield from self._outing()

    def stand(self, pose: Pose, seconds: float) -> Routine:
        return moves.stand(self._body, pose, seconds, self._senses.pointer, self._random)

    def at_ease(self) -> Pose:
        mood = MOODS[self.habits.mood]
        resting = "sit" if self._wish.idle_behavior == "sit_on_window" else mood.resting
        expression = self._wish.expression or mood.expression
        return Pose("perch" if self._perch.seated else resting, expression=expression)

    def hurry(self, target: Point) -> Routine:
        self._perch.leave()
        return moves.hurry(self._body, target, self.at_ease().expression)

    def home(self) -> Point:
        return place_in(self._body.field.feet, self.habits.default_position or "bottom_right")

    def stroll(self, target: Point) -> Routine:
        self._perch.leave()
        pace = MOODS[self.habits.mood].pace
        return moves.walk(self._body, target, pace, self.at_ease().expression)

    def pick_target(self) -> Point:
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

    @property
    def _may_wander(self) -> bool:
        wanted = self._wish.idle_behavior == "low_frequency_wander" or (
            not self._wish.idle_behavior and self.habits.walk_frequency != "never"
        )
        return wanted and self._wish.mode != "quiet" and settings.WANDER.get()

    def _outing(self) -> Routine:
        habits, chance = self.habits, self._random.random
        if habits.preferred and not self._perch.seated and chance() < CLIMBING_SHARE:
            yield from self._climb(preferred_only=True)
            if self._perch.seated:
                yield from self._rest(self._random.uniform(30, 90))
                return
        far_from_home = math.dist(self._body.position, self.home()) > self._body.size
        homeward = habits.default_position and far_from_home and chance() < HOMEWARD_SHARE
        yield from self.stroll(self.home() if homeward else self.pick_target())
        pastimes, drawn = MOODS[habits.mood].pastimes, self._random.randrange(16)
        if drawn < len(pastimes) and pastimes[drawn] == "sit":
            sitting = self.at_ease()._replace(animation="sit")
            yield from self.stand(sitting, self._random.uniform(8, 16))
        elif drawn < len(pastimes):
            yield from moves.perform(self._body, moves.acting(pastimes[drawn]), 2)

    def _climb(self, preferred_only: bool) -> Routine:
        """The window may have moved, or gone, by the time that it gets there."""
        while seat := self._perch.find(self.habits, preferred_only):
            if math.dist(seat.spot, self._body.position) < self._body.size / 4:
                self._perch.sit(seat)
                return
            yield from self.hurry(seat.spot)

    def _rest(self, seconds: float) -> Routine:
        while True:
            wakeful = self._seconds_until_drowsy()
            if wakeful < 0:
                yield from self._nap()
            if wakeful < 0 or seconds <= 0:
                return
            spell = min(seconds, wakeful + 1)
            yield from self.stand(self.at_ease(), spell)
            seconds -= spell

    def _seconds_until_drowsy(self) -> float:
        return (self.habits.sleep_after_idle_seconds or math.inf) - self._senses.idle_seconds()

    def _nap(self) -> Routine:
        if self._body.pose.animation != "sleep":
            seated = "perch" if self._perch.seated else "sit"
            yield from moves.hold(self._body, Pose(seated, expression="sleepy"), 3)
        self._body.become(moves.acting("sleep"))
        while self._seconds_until_drowsy() < 0:
            yield 2
        yield from moves.perform(self._body, moves.acting("stretch"), 1)
