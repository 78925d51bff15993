"""The pet's part in speech, which the assistant makes: the mouth, and who waits to be heard."""

from itertools import count

from pomelo_assistant.audio.own_voice import MOUTH_SECONDS
from pomelo_assistant.companion.server import Reply
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.body import Body
from pomelo_assistant.pet.clock import Clock, Routine, Track

OPENINGS = {"1": 0.5, "2": 1.0}  # so few, that each is painted only once


class Mouth:
    def __init__(self, body: Body, clock: Clock) -> None:
        self.waiting: dict[int, Reply | None] = {}  # for each text that is still to be said
        self._body = body
        self._track = Track(clock)
        self._numbers = count()

    @property
    def busy(self) -> bool:
        return bool(self.waiting) or self._track.playing

    def move(self, shapes: str) -> None:
        """Through a digit for each moment of a phrase. It ends shut, whatever the sender does."""
        self._track.play(self._shape(shapes))

    def enqueue(self, reply: Reply | None) -> int:
        self.waiting[number := next(self._numbers)] = reply
        return number

    def finish(self, number: int, error: str | None) -> None:
        if reply := self.waiting.pop(number, None):
            reply(Failure(error) if error else None)

    def lose_voice(self) -> None:
        self.move("")
        for number in list(self.waiting):
            self.finish(number, _("Pomi's voice stopped before the end."))

    def _shape(self, shapes: str) -> Routine:
        for shape in shapes:
            self._body.overlay["mouth"] = OPENINGS.get(shape, 0.0)
            yield MOUTH_SECONDS
        self._body.overlay.pop("mouth", None)
