"""The reminders' clock."""

import time
from collections.abc import Callable

from pomelo_assistant import reminders
from pomelo_assistant.failure import Failure, warn
from pomelo_assistant.pet.clock import Clock, Routine, Track

LONGEST_WAIT = 5.0  # the loop's clock stands still during a suspend, and the wall's does not
RETRY_SECONDS = 30.0


class Alarm:
    """Only rings. Whoever shows a reminder removes it, so a crash in between loses none."""

    def __init__(self, clock: Clock, ring: Callable[[], None]) -> None:
        self._track = Track(clock)
        self._ring = ring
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

    def _wait(self) -> Routine:
        while self._pending:
            now = time.time()
            ahead = [reminder.due - now for reminder in self._pending if reminder.due > now]
            if is_due := self._pending[0].due <= now:
                self._ring()
            yield min([*ahead, RETRY_SECONDS if is_due else LONGEST_WAIT])
