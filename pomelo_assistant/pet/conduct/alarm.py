"""The reminders' clock."""

import time
from typing import TYPE_CHECKING

from pomelo_assistant import reminders, settings
from pomelo_assistant.failure import Failure, warn
from pomelo_assistant.pet.clock import Routine, Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

LONGEST_WAIT = 5.0  # the loop's clock stands still during a suspend, and the wall's does not
RETRY_SECONDS = 30.0
APPROACH_SECONDS = 1.5


class Alarm:
    """Only rings. Whoever shows a reminder removes it, so a crash in between loses none."""

    def __init__(self, pet: "Pet") -> None:
        self._pet = pet
        self._track = Track(pet.loop.clock)
        self._pending: list[reminders.Reminder] = []
        self._complaint = ""

    def reload(self) -> None:
        try:
            pending = reminders.pending()
        except (Failure, OSError) as failure:
            if str(failure) != self._complaint:
                self._complaint = str(failure)
                warn(failure)
            return
        if pending != self._pending:
            self._pending = pending
            self._track.play(self._wait())

    def _ring(self) -> None:
        pet = self._pet
        if pet.behaviour.free and pet.visible and settings.WANDER.get():
            pet.behaviour.do(pet.behaviour.approach())
            Track(pet.loop.clock).after(APPROACH_SECONDS, lambda: pet.summon("remind"))
        else:
            pet.summon("remind")

    def _wait(self) -> Routine:
        while self._pending:
            now = time.time()
            ahead = [reminder.due - now for reminder in self._pending if reminder.due > now]
            if is_due := self._pending[0].due <= now:
                self._ring()
            yield min([*ahead, RETRY_SECONDS if is_due else LONGEST_WAIT])
