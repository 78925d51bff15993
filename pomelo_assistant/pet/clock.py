"""Runs routines: generators that yield the seconds until they want to go on."""

import heapq
from collections.abc import Callable, Generator
from itertools import count

Routine = Generator[float, None, None]


class Clock:
    """Keeps no time of its own, so a test can run a day in seconds."""

    def __init__(self, now: float = 0) -> None:
        self.now = now
        self._waiting: list[tuple[float, int, Track]] = []
        self._order = count()

    def advance(self, now: float) -> None:
        """Resumes what is due, once each: after a stall, routines go on rather than catch up."""
        self.now = now
        while self._waiting and self._waiting[0][0] <= now:
            due, _order, track = heapq.heappop(self._waiting)
            track.resume(due)

    @property
    def next_due(self) -> float | None:
        return self._waiting[0][0] if self._waiting else None

    def wake(self, track: "Track", due: float) -> None:
        heapq.heappush(self._waiting, (due, next(self._order), track))

    def forget(self, track: "Track") -> None:
        self._waiting = sorted(entry for entry in self._waiting if entry[2] is not track)


class Track:
    """Plays one routine at a time; a new one replaces it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._routine: Routine | None = None

    @property
    def playing(self) -> bool:
        return self._routine is not None

    def play(self, routine: Routine) -> None:
        self.stop()
        self._routine = routine
        self.resume(self._clock.now)

    def after(self, seconds: float, then: Callable[[], object]) -> None:
        def wait() -> Routine:
            yield seconds
            then()

        self.play(wait())

    def stop(self) -> None:
        self._routine = None
        self._clock.forget(self)

    def resume(self, due: float) -> None:
        routine = self._routine
        seconds = next(routine, None) if routine else None
        if routine is not self._routine:  # it was replaced while it ran
            return
        if seconds is None:
            self._routine = None
        else:  # counted from when it was due, so that frames keep their rate
            now = self._clock.now
            self._clock.wake(self, due + seconds if due + seconds > now else now + seconds)
