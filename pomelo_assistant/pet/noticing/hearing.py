"""When the microphone may be open, and the badge that shows it is."""

from typing import TYPE_CHECKING

from pomelo_assistant import settings
from pomelo_assistant.companion.messages import Message
from pomelo_assistant.companion.server import Client
from pomelo_assistant.desktop import monitors
from pomelo_assistant.pet.clients.sessions import no_such_message

if TYPE_CHECKING:  # imported only once the user has turned listening on
    from pomelo_assistant.pet.children.wake_word import WakeWord
    from pomelo_assistant.pet.drawing.badge import Badge
    from pomelo_assistant.pet.pet import Pet

BADGE_SIZE = 30
BESIDE_THE_HEAD = (0.36, -0.86)  # from the feet, in sizes of the pet


class Hearing:
    def __init__(self, pet: "Pet") -> None:
        self._pet = pet
        self._recorder: Client | None = None  # the assistant, while it takes a sentence
        self._wake_word: WakeWord | None = None
        self._badge: Badge | None = None
        self._shown_for = "closed"
        pet.sessions.handlers["microphone"] = self._told
        pet.sessions.on_leave.append(self._left)

    @property
    def recording(self) -> bool:
        return self._recorder is not None

    @property
    def microphone(self) -> str:
        if self.recording:
            return "recording"
        return "waiting" if self._wake_word and self._wake_word.has_microphone else "closed"

    def review(self) -> None:
        """Takes in the settings, the lock and the stacking of windows as they are now."""
        pet = self._pet
        wanted = settings.WAKE_WORD.get() and settings.LISTEN.get() and not pet.lock.locked
        if wanted and not self._wake_word:
            from pomelo_assistant.pet.children.wake_word import WakeWord

            self._wake_word = WakeWord(pet)
        elif self._wake_word and not wanted:
            self._wake_word.stop()
            self._wake_word = None
        if self.recording and pet.lock.locked:
            pet.tell_state()
        if self.microphone != self._shown_for:
            self._change_badge()
        elif self._badge:
            self._badge.lift()

    def follow(self) -> None:
        """Keeps the badge with the pet, or in a corner while the pet is hidden."""
        if not self._badge:
            return
        body, size = self._pet.body, self._badge.size
        area = body.field.monitor.free
        left, top = area.right - 1.5 * size, area.top + size / 2
        if self._pet.view.window.shown:
            across, up = (share * body.size - size / 2 for share in BESIDE_THE_HEAD)
            left, top = min(body.position.x + across, left), max(body.position.y + up, area.top)
        self._badge.show(round(left), round(top))

    def _change_badge(self) -> None:
        from pomelo_assistant.pet.drawing.badge import Badge

        if self._badge:
            self._badge.destroy()
        screen, self._shown_for = self._pet.screen, self.microphone
        size = round(BADGE_SIZE * monitors.scale(screen))
        self._badge = None if self.microphone == "closed" else Badge(screen, size, self.recording)

    def _told(self, client: Client, message: Message) -> None:
        if client is not self._pet.assistant.client:
            raise no_such_message(message)
        self._recorder = client if message.payload.get("open") else None
        self.review()

    def _left(self, client: Client) -> None:
        if client is self._recorder:
            self._recorder = None
            self.review()
