"""Decides who answers a sentence: an open question, the quick path or the model."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from threading import Event

from pomelo_assistant import settings
from pomelo_assistant.assistant.about_model import about_model
from pomelo_assistant.assistant.runner import Confirm
from pomelo_assistant.assistant.turn import Part, Turn
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _, speaking
from pomelo_assistant.model import choice as model_choice
from pomelo_assistant.quick import answers
from pomelo_assistant.quick.router import Router
from pomelo_assistant.text.script import language_of
from pomelo_assistant.tools.outcome import Blank, Call, Choice, Context, Result

LONGEST_SENTENCE = 64 * 1024  # bytes: room for the longest text to write, and the words around it
REMEMBERED_TURNS = 8
FORGOTTEN_AT_ONCE = 3  # as the model's prompt drops them, which keeps its cache good


class Conversation:
    """Answers one sentence at a time, on one thread."""

    def __init__(
        self,
        confirm: Confirm,
        windows_hidden: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._confirm = confirm
        self._context = Context(
            about_model=about_model,
            needed_for_sight=model_choice.needed_for_sight,
            windows_hidden=windows_hidden,
        )
        self._router = Router(self._context)
        self._history: list[Turn] = []
        self._asked: Result | None = None  # the last result, if it waits for a pick or a blank

    def answer(
        self,
        sentence: str,
        show: Callable[[Part], None],
        cancelled: Event | None = None,
        picked: Choice | None = None,
        heard: bool = False,
    ) -> Turn:
        """`picked` is a choice that the user clicked, in which case `sentence` is its label."""
        self._context.cancelled, self._context.heard = cancelled or Event(), heard
        self._context.picture = b""  # a fault may have left one, agreed to for another sentence
        turn = Turn(sentence, self._context, self._confirm, show)
        asked, self._asked = self._asked, None
        is_reply = (picked or asked) and self._history and not self.route(sentence)
        turn.language = self._history[-1].language if is_reply else language_of(sentence[:1000])
        with speaking(turn.language):
            try:
                if picked:
                    turn.run(picked.call)
                else:
                    self._respond(turn, asked)
                self._describe_picture(turn)
            except Failure as failure:
                turn.failure = str(failure)
        if self._context.picture:  # what a picture says must not reach a model that has tools
            self._context.picture = b""
            self._history.append(replace(turn, parts=[*turn.done]))
        elif turn.parts and turn.route != "agent":  # nor may what an agent says
            self._history.append(turn)
        if len(self._history) > REMEMBERED_TURNS:
            del self._history[:FORGOTTEN_AT_ONCE]
        self._asked = turn.question or self._asked
        return turn

    def meant(self, spoken: str) -> str:
        """With misheard names put right, unless it is the text that Pomi has asked for."""
        from pomelo_assistant.quick.homophones import repaired

        return spoken if self._asked and self._asked.blank else repaired(spoken, self.route)

    def route(self, sentence: str, last_resort: bool = False) -> list[Call]:
        """What the quick path makes of a sentence. Changes nothing."""
        if _too_long(sentence) or not settings.QUICK.get():
            return []
        return self._router.route(sentence, last_resort)

    @property
    def cancelled(self) -> Event:
        """Set once the user gives up on the sentence that is being answered."""
        return self._context.cancelled

    def warm_up(self) -> None:
        """Gets ready while the user types."""
        self.route(_("Open the terminal"))
        if settings.BRAIN.get() == "local" and model_choice.is_available():
            from pomelo_assistant.assistant import model_turn

            model_turn.warm_up()

    def drop_question(self) -> None:
        """The user walked away, so their next sentence answers nothing."""
        self._asked = None

    def _respond(self, turn: Turn, asked: Result | None) -> None:
        sentence = turn.sentence
        if not sentence.strip():
            raise Failure(_("There is no question there. What can I do for you?"))
        if _too_long(sentence):
            message = _("That is too long for me. I can take up to {size} KB at a time.")
            raise Failure(message.format(size=LONGEST_SENTENCE // 1024))
        if asked and answers.is_cancel(sentence):
            turn.say(_("All right, never mind."))
        elif calls := (asked and self._reply_to(asked, sentence)) or self._quick(sentence):
            for call in calls:
                if not turn.run(call).ok or turn.question:
                    break
        elif settings.BRAIN.get() == "agent":
            from pomelo_assistant.assistant import agent_turn

            agent_turn.answer(turn)
        elif not model_choice.is_available() and (calls := self.route(sentence, last_resort=True)):
            turn.run(calls[0])
        else:
            self._ask_model(turn)

    def _reply_to(self, asked: Result, sentence: str) -> list[Call]:
        if asked.blank:
            return self._fill(asked.blank, sentence)
        number = answers.picked(sentence)
        if number is None:
            named = [choice.call for choice in asked.choices if choice.label == sentence.strip()]
            return named or answers.at_part_of_day(sentence, [each.call for each in asked.choices])
        if not 1 <= number <= len(asked.choices):
            self._asked = asked
            raise Failure(_("Pick one from 1 to {count}.").format(count=len(asked.choices)))
        return [asked.choices[number - 1].call]

    def _fill(self, blank: Blank, sentence: str) -> list[Call]:
        """Dictated text is taken whatever it says; a command in place of a city is a command."""
        if blank.argument != "text" and self.route(sentence):
            return []
        return [Call(blank.call.tool, {**blank.call.args, blank.argument: sentence})]

    def _quick(self, sentence: str) -> list[Call]:
        last = self._history[-1] if self._history else None
        model_asked = last and last.route == "model" and last.reply.endswith(("?", "？"))
        if model_asked and answers.is_acknowledgement(sentence):
            return []
        return self.route(sentence)

    def _describe_picture(self, turn: Turn) -> None:
        if self._context.picture:
            from pomelo_assistant.assistant import model_turn

            model_turn.describe(turn, self._context.picture)

    def _ask_model(self, turn: Turn) -> None:
        turn.route = "model"
        if not model_choice.is_available():
            turn.needs_model = True
            raise Failure(
                _(
                    "That one needs my language model, which isn't installed yet. Without it I "
                    "can still open programs and sites, change the volume, set reminders and "
                    "more. Ask me “what can you do?”"
                )
            )
        from pomelo_assistant.assistant import model_turn

        model_turn.answer(turn, self._history)


def _too_long(sentence: str) -> bool:
    return (
        len(sentence) > LONGEST_SENTENCE
        or len(sentence.encode(errors="replace")) > LONGEST_SENTENCE
    )
