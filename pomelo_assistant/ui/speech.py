"""Reads aloud what the cards show, and what agents and scripts ask Pomi to say."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pomelo_assistant import settings
from pomelo_assistant.audio.speaking.plain import FENCE
from pomelo_assistant.audio.speaking.speaker import Speaker, Utterance
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.i18n import Language, _, language
from pomelo_assistant.ui.card import Card
from pomelo_assistant.ui.widgets import Timer
from pomelo_assistant.ui.worker import on_main_thread

if TYPE_CHECKING:
    from pomelo_assistant.assistant.turn import Part

IDLE_SECONDS = 120  # then the engine goes, even if a chat window stays open


class Speech:
    """For the main thread. `changed` is called when the last word is out."""

    def __init__(self, pet: Connection, changed: Callable[[], None]) -> None:
        self.locked = False  # the screen is, so others may be listening
        self._pet = pet
        self._changed = changed
        self._speaker: Speaker | None = None
        self._unfinished: set[object] = set()
        self._idle = Timer(self._close_if_idle)
        self._reported: set[str] = set()
        self._card: Card | None = None  # whose answer is being read
        self._words = ""  # the model's, on that card
        self._deeds: list[str] = []

    @property
    def busy(self) -> bool:
        return bool(self._unfinished)

    def warm_up(self, sentence: str = "") -> None:
        if settings.SPEAK.get():
            self._started().warm_up(sentence)

    def follow(self, card: Card, sentence: str) -> None:
        """A new question silences all that came before it."""
        self.stop()
        self._card, self._words, self._deeds = card, "", []
        self.warm_up(sentence)

    def read(self, card: Card, part: "Part") -> None:
        """Given what the card is given, so nothing is heard that isn't also shown."""
        from pomelo_assistant.assistant.turn import Caption

        if card is not self._card or not settings.SPEAK.get():
            return
        if isinstance(part, Caption):
            text, self._words = part.strip().strip("()（）"), ""
            if "✓" in part:  # which the ear can't see
                text = "\n".join([_("This is all that I did:"), *self._deeds])
        elif isinstance(part, str):
            text = FENCE * (self._words.count(FENCE) % 2) + part  # code goes on across sentences
            self._words += part
        else:
            text = part.result.reply
            if part.mark == "✓":
                self._deeds.append(text)
        self.say(text, language(), partial(self._report, card))

    def announce(self, card: Card, text: str) -> None:
        """Nobody asked just now, so Do Not Disturb holds."""
        from pomelo_assistant.audio.players import do_not_disturb

        if settings.SPEAK.get() and not (self.locked or do_not_disturb()):
            self.say(text, language(), partial(self._report, card))

    def say_for_another(self, number: int, text: str) -> None:
        """For the pet's `say` action, whose caller waits to hear how it went."""
        from pomelo_assistant.text.script import language_of

        def ended(said: Utterance) -> None:
            error = said.trouble if said.phrases else _("There are no words to say in that.")
            if said.stopped.is_set():
                error = _("Pomi is busy with the user.")
            self._pet.act("finish_saying", number=number, error=error or None)

        self.say(text, language_of(text), ended)

    def say(self, text: str, written_in: Language, ended: Callable[[Utterance], None]) -> None:
        def finish(said: Utterance) -> None:
            self._unfinished.discard(finish)
            ended(said)
            if not self.busy and self._speaker:
                self._idle.start(IDLE_SECONDS)
                self._changed()

        self._unfinished.add(finish)
        self._started().say(text, written_in, partial(on_main_thread, finish))

    def stop(self) -> None:
        was_busy, self._card = self.busy, None
        self._unfinished.clear()
        if self._speaker:
            self._speaker.stop()
        if was_busy:
            self._changed()

    def close(self) -> None:
        """The conversation is over, so the engine goes."""
        self.stop()
        self._reported.clear()
        self._close_if_idle()

    def _close_if_idle(self) -> None:
        if self._speaker and not self.busy:
            self._speaker.close()
            self._speaker = None

    def _started(self) -> Speaker:
        self._speaker = self._speaker or Speaker(partial(on_main_thread, self._move_mouth))
        self._idle.start(IDLE_SECONDS)
        return self._speaker

    def _move_mouth(self, shapes: str) -> None:
        self._pet.act("move_mouth", shapes=shapes or None)

    def _report(self, card: Card, said: Utterance) -> None:
        """Each trouble once in a conversation, not once a sentence."""
        if said.trouble and said.trouble not in self._reported:
            self._reported.add(said.trouble)
            card.add_caption(said.trouble)
