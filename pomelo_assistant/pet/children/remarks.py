"""The passive bubble's queue: one remark at a time, and none while the user talks to Pomi."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.children.overlay_link import OverlayLink
from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

MOST_WAITING = 8
STALE_SECONDS = 300  # a remark that has waited this long is dropped


class Remark(NamedTuple):
    text: str
    agent: str | None  # its name, which may be empty; None for the script
    seconds: float
    made: float


def reading_time(text: str) -> float:
    """A Chinese character takes three bytes, and about as long as three letters."""
    return min(3 + 0.06 * len(text.encode()), 30)


class Remarks(OverlayLink):
    def __init__(self, pet: "Pet") -> None:
        super().__init__(pet, "bubble")
        self._clock = pet.loop.clock
        self._queue: deque[Remark] = deque()  # the first is showing, if any is
        self._serial = 0
        self._up_since: float | None = None
        self._expiry = Track(self._clock)

    def warm_up(self) -> None:
        if not self._client:
            self._start()
            self._tell_state()
            self._linger()

    def add(self, text: str, agent: str | None, seconds: float | None) -> bool:
        """False if it has to wait its turn. The script's never does: it gives way."""
        if not self._pet.visible:
            raise Failure(_("Pomi is hidden."))
        if agent is None and (
            not self._may_show() or any(r.agent is not None for r in self._queue)
        ):
            raise Failure(_("Pomi is busy with the user."))
        if len(self._queue) > MOST_WAITING:
            raise Failure(_("{count} bubbles are waiting already.").format(count=MOST_WAITING))
        if self._queue and self._queue[0].agent is None:
            self._queue.popleft()
            self._take_down()
        self._queue.append(Remark(text, agent, seconds or reading_time(text), self._clock.now))
        self.follow()
        self._set_expiry()
        return self.showing and len(self._queue) == 1

    def follow(self) -> None:
        if not self._queue:
            return
        if not self._may_show():
            if self.showing and self._up_since is not None:  # it was seen, so it isn't repeated
                self._queue.popleft()
            self._take_down()
        elif self.showing:
            super().follow()
        elif self._clock.now - self._queue[0].made > STALE_SECONDS:
            self._queue.popleft()
            self.follow()
        else:
            self._serial += 1
            remark = self._queue[0]
            self._show({"text": remark.text, "agent": remark.agent, "serial": self._serial})

    def heard(self, news: Payload) -> None:
        if self.showing and news["serial"] == self._serial:
            if news["shown"]:  # counted from here, as the process may have taken a while to start
                self._up_since = self._clock.now
                self._set_expiry()
            else:
                self._finish()

    def ended(self) -> None:
        self._queue.clear()
        self._take_down()

    def _may_show(self) -> bool:
        return self._pet.visible and self._pet.behaviour.attention == "off"

    def _linger_seconds(self) -> float:
        """So that the next one is instant. GTK is too big to keep all day."""
        return 600 if self._pet.sessions.agents else 60

    def _set_expiry(self) -> None:
        """While others wait, one stays only as long as it takes to read."""
        if self._up_since is not None:
            text, _agent, seconds, _made = self._queue[0]
            seconds = min(seconds, reading_time(text)) if len(self._queue) > 1 else seconds
            self._expiry.after(max(self._up_since + seconds - self._clock.now, 0.001), self._finish)

    def _finish(self) -> None:
        self._queue.popleft()
        self._take_down()

    def _take_down(self) -> None:
        self._expiry.stop()
        self._up_since = None
        self._hide()
