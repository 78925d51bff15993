"""Joins the conversation to what is seen of it: the cards, and the pet's face and sounds."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from threading import Event
from typing import TYPE_CHECKING

from pomelo_assistant.companion.client import Connection
from pomelo_assistant.i18n import _, speaking
from pomelo_assistant.ui.card import Card, Offer
from pomelo_assistant.ui.conversation_view import ConversationView
from pomelo_assistant.ui.face import Face
from pomelo_assistant.ui.speech import Speech
from pomelo_assistant.ui.theme import Theme
from pomelo_assistant.ui.widgets import Timer
from pomelo_assistant.ui.worker import Worker, on_main_thread

if TYPE_CHECKING:  # these load on the worker, while the user is still typing
    from pomelo_assistant.assistant.conversation import Conversation
    from pomelo_assistant.assistant.turn import Part, Turn
    from pomelo_assistant.tools.outcome import Choice, Question

NOTICEABLE = 0.25  # seconds; a quicker answer needs no thinking face


class Dialogue:
    def __init__(
        self, pet: Connection, theme: Theme, offer_download: Callable[[Card, list[str]], None]
    ) -> None:
        self.view = ConversationView(self._typed, self.cancel)
        self.worker = Worker()
        self.stop_listening: Callable[[], None] = lambda: None
        self.windows_hidden: Callable[[], AbstractContextManager[None]] = nullcontext
        self.speech = Speech(pet, self._refresh)
        self.confirming = False
        self.is_open = False
        self._aside = False
        self._face = Face(pet)
        self._theme = theme
        self._offer_download = offer_download
        self._card: Card | None = None
        self._unanswered: list[Event] = []  # setting one cancels that sentence
        self._slow = False
        self._slow_timer = Timer(self._turned_slow)

    @property
    def busy(self) -> bool:
        return bool(self._unanswered)

    def open(self) -> None:
        if not self.is_open:
            self.speech.stop()  # an agent's words give way to the user
        self.is_open = True
        self._face.forget()
        self._refresh()

    def close(self) -> None:
        self.is_open, self._face.ending = False, ""
        self.cancel()
        self.speech.close()
        self.view.unpin_notices()
        self._face.forget()
        self.let_pet_go()
        self.worker.add(self._drop_question)

    def let_pet_go(self) -> None:
        self._face.make("off")

    def step_aside(self, aside: bool) -> None:
        """A pet that attends stays in sight, so it is let go meanwhile."""
        self._aside = aside
        if aside:
            self.let_pet_go()
        self._refresh()

    def warm_up(self) -> None:
        self.worker.add(lambda: self._conversation.warm_up())
        if self.is_open:
            self.speech.warm_up()

    def hear(self, spoken: str) -> None:
        """Like a typed sentence, once its misheard names have been put right."""

        def ask_if_still_open(sentence: str) -> None:
            if self.is_open:
                self.ask(sentence, heard=True)

        if self._slow:
            self.cancel()
        self.worker.add(lambda: on_main_thread(ask_if_still_open, self._conversation.meant(spoken)))

    def apologize(self, trouble: str) -> None:
        self._new_card("").add_line(trouble)
        self._face.ending = "sorry"

    def ask(self, sentence: str, picked: "Choice | None" = None, heard: bool = False) -> None:
        self.stop_listening()
        card, cancelled = self._new_card(sentence), Event()
        card.pinned = True
        self._unanswered.append(cancelled)
        self.speech.follow(card, sentence)
        self._slow_timer.start(NOTICEABLE)
        self.worker.add(partial(self._answer, sentence, picked, heard, card, cancelled))

    def announce(self, text: str, offers: Iterable[Offer]) -> Card:
        card = self._new_card("")
        card.add_note(text, offers)
        self._face.ending = "done"
        return card

    def cancel(self) -> None:
        self.stop_listening()
        for cancelled in self._unanswered:
            cancelled.set()
        self.speech.stop()

    def _typed(self, sentence: str) -> None:
        if self._slow:  # a new question replaces one that is still being thought about
            self.cancel()
        self.ask(sentence)

    def _new_card(self, asked: str) -> Card:
        self._card = Card(asked, self._refresh)
        self.view.add(self._card)
        return self._card

    def _show(self, card: Card, part: "Part") -> None:
        from pomelo_assistant.assistant.turn import Caption

        self.speech.read(card, part)
        if isinstance(part, str):
            (card.add_caption if isinstance(part, Caption) else card.stream)(part)
            return
        card.add_line(part.result.reply, part.mark)
        card.offer(
            (f"{number}. {choice.label}", partial(self.ask, choice.label, choice))
            for number, choice in enumerate(part.result.choices, 1)
        )

    def _finish(self, card: Card, turn: "Turn | None") -> None:
        cancelled, card.pinned = self._unanswered.pop(0).is_set(), False
        self._slow = self._slow and self.busy
        if turn is None:
            card.add_line(_("Something went wrong inside me. Please try again."))
        else:
            with speaking(turn.language):
                if turn.failure:
                    self.speech.read(card, turn.failure)
                    card.add_line(turn.failure)
                elif cancelled and not turn.done:
                    card.add_line(_("Stopped."))
                if turn.needs_model or turn.missing:
                    self._offer_download(card, turn.missing)
        declined = turn and any(done.result.declined for done in turn.done)
        if self.is_open and not cancelled and not declined:
            self._face.ending = "done" if turn and (turn.ok or turn.question) else "sorry"
        self._refresh()

    def _turned_slow(self) -> None:
        self._slow = self.busy
        self._refresh()

    def _refresh(self) -> None:
        self.view.show_waiting(self._slow, for_the_user=self.confirming)
        self.view.on_change()
        if not self.is_open or self._aside:
            return
        if self.speech.busy:
            self._face.make("listening")  # the voice moves the mouth
        elif self._card and self._card.spelling:
            self._face.make("speaking")
        elif self._slow and not self.confirming:
            self._face.make("thinking")
        else:
            self._face.rest(answered=not self.busy)

    def _set_confirming(self, confirming: bool) -> None:
        self.confirming = confirming
        if confirming:  # speech never answers one
            self.stop_listening()
        self._refresh()

    # What follows runs on the worker.

    @cached_property
    def _conversation(self) -> "Conversation":
        from pomelo_assistant.assistant.conversation import Conversation

        return Conversation(self._confirm, self.windows_hidden)

    def _drop_question(self) -> None:
        if "_conversation" in vars(self):
            self._conversation.drop_question()

    def _answer(
        self, sentence: str, picked: "Choice | None", heard: bool, card: Card, cancelled: Event
    ) -> None:
        turn = None
        try:
            show = partial(on_main_thread, self._show, card)
            turn = self._conversation.answer(sentence, show, cancelled, picked, heard)
        finally:
            on_main_thread(self._finish, card, turn)

    def _confirm(self, question: "Question") -> bool:
        from pomelo_assistant.assistant.confirmation import confirm_in_window

        on_main_thread(self._set_confirming, True)
        try:
            cancelled, theme = self._conversation.cancelled, self._theme
            return confirm_in_window(question, cancelled, theme.dark, theme.scale)
        finally:
            on_main_thread(self._set_confirming, False)
