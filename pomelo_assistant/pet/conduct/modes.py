"""The pet's mode and idle behaviour: the latest claim of the highest rank has each of them."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from pomelo_assistant.pet.clock import Clock, Track
from pomelo_assistant.pet.conduct.callers import AGENT, NOBODY

MODES = ("active", "quiet", "sleep", "away")
IDLE_BEHAVIORS = ("low_frequency_wander", "still", "sit_on_window")


class Claim(NamedTuple):
    """An empty field is left to other claims."""

    rank: int = NOBODY
    mode: str = ""
    idle_behavior: str = ""
    expression: str = ""  # the resting face

    def over(self, other: "Claim") -> "Claim":
        return Claim._make(own or theirs for own, theirs in zip(self, other, strict=True))


class Modes:
    def __init__(self, clock: Clock) -> None:
        self.now = Claim()
        self.on_change: list[Callable[[], None]] = []
        self._clock = clock
        self._claims: dict[Hashable, Claim] = {}  # by owner, oldest first
        self._timers: dict[Hashable, Track] = {}

    @property
    def mode(self) -> str:
        return self.now.mode or "active"

    @property
    def agent_wants_calm(self) -> bool:
        """Whether a rule that moved the pet would go against an agent's wish."""
        wish = _merged(claim for claim in self._claims.values() if claim.rank >= AGENT)
        return wish.mode in MODES[1:] or wish.idle_behavior in IDLE_BEHAVIORS[1:]

    def claim(self, owner: Hashable, claim: Claim, seconds: float | None = None) -> None:
        """Adds to the owner's earlier claim."""
        self._claims[owner] = claim.over(self._forget(owner))
        if seconds is not None:
            self._timers[owner] = Track(self._clock)
            self._timers[owner].after(seconds, lambda: self.withdraw(owner))
        self._settle()

    def withdraw(self, owner: Hashable) -> None:
        if owner in self._claims:
            self._forget(owner)
            self._settle()

    def _forget(self, owner: Hashable) -> Claim:
        if timer := self._timers.pop(owner, None):
            timer.stop()
        return self._claims.pop(owner, Claim())

    def _settle(self) -> None:
        claims = self._claims.values()
        before, self.now = self.now, _merged(claims)
        if self.mode != "active":  # so that no other rule sends it climbing during a meeting
            self.now = _merged(claim for claim in claims if claim.mode or claim.rank >= AGENT)
        if self.now != before:
            for changed in self.on_change:
                changed()


def _merged(claims: Iterable[Claim]) -> Claim:
    merged = Claim()
    for claim in sorted(claims, key=lambda claim: claim.rank):
        merged = claim.over(merged)
    return merged
