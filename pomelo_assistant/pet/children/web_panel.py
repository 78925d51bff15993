"""The pet's side of the web panel: one page at a time, and an honest answer about it."""

from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.companion.server import Reply
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.children.overlay_link import OverlayLink
from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


class WebPanel(OverlayLink):
    def __init__(self, pet: "Pet") -> None:
        super().__init__(pet, "panel")
        self._reply: Reply | None = None
        self._seconds: float | None = None
        self._deadline = Track(pet.loop.clock)

    def check_free(self) -> None:
        if not self._pet.visible:
            raise Failure(_("Pomi is hidden."))
        if self._reply:
            raise Failure(_("Another page is still opening."))

    def open(self, page: Payload, seconds: float | None, reply: Reply) -> None:
        self._show(page)
        self._reply, self._seconds = reply, seconds
        self._deadline.stop()

    def close(self) -> None:
        self._deadline.stop()
        self._hide()

    def heard(self, news: Payload) -> None:
        """Each `show` gets one `opened` or `error`. `closed` is the user's doing."""
        if "closed" in news:
            if not self._reply:  # or it was about the page before
                self.close()
        elif "error" in news:
            self._answer(Failure(news["error"]))
            self._hide()
        else:
            self._answer({})
            if self._seconds:
                self._deadline.after(self._seconds, self._hide)

    def ended(self) -> None:
        self._answer(Failure(_("The web panel stopped unexpectedly.")))

    def _linger_seconds(self) -> float:
        return 3  # WebKit is big

    def _answer(self, outcome: Payload | Failure) -> None:
        self._deadline.stop()
        reply, self._reply = self._reply, None
        if reply:
            reply(outcome)
