"""A turn that the model answers: it proposes calls, or replies in words."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain
from threading import Thread

from pomelo_assistant.assistant.turn import Done, Turn
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model import calls, choice, claims, client, examples, prompt, wording
from pomelo_assistant.model.client import Message
from pomelo_assistant.model.lease import lease
from pomelo_assistant.model.waiting import Cancelled, Patience
from pomelo_assistant.tools import find_tool
from pomelo_assistant.tools.outcome import Call, Question

# Their results are data, which the question may need put into words: "do I need an umbrella?"
LOOKUPS = frozenset(
    ("find_files", "get_date", "get_time", "get_weather", "list_reminders", "list_windows")
) | {"system_status"}
LONGEST_PAST = 150  # characters of each message in the history
LONGEST_RESULT = 600


def answer(turn: Turn, history: Sequence[Turn]) -> None:
    with suppress(Cancelled):
        exchange = _Exchange(turn, history)
        if exchange.infer() and exchange.wants_another():
            exchange.infer()


def warm_up() -> None:
    def load() -> None:
        with suppress(Failure, OSError):  # `answer` will meet the same fault, and report it
            if choice.is_available():
                with lease():
                    claims.is_claim("")  # so that these, too, are ready
                    examples.nearest("")

    Thread(target=load, daemon=True).start()


class _Exchange:
    def __init__(self, turn: Turn, history: Sequence[Turn]) -> None:
        self._turn = turn
        self._examples = examples.nearest(turn.sentence)
        self._opening = [
            prompt.fixed(),
            *chain.from_iterable(map(_recalled, _recent(history))),
            *prompt.question(turn.sentence, self._examples),
        ]
        self._small_talk = bool(self._examples) and isinstance(self._examples[0].answer, str)

    def infer(self) -> bool:
        """One inference, and what comes of it. True if it ran every call that it proposed."""
        try:
            proposed = self._reply(calls.grammar(calls.offered()))
        except claims.FalseClaim:
            if not self._turn.done:
                self._offer_the_deed()
            return False
        if not proposed and not self._turn.parts:
            raise Failure(_("The model had nothing to say to that."))
        return bool(proposed) and all(map(self._run, proposed))

    def wants_another(self) -> bool:
        return any(not d.result.ok or d.call.tool in LOOKUPS for d in self._turn.done)

    def _reply(self, grammar: str) -> list[Call]:
        """Says the model's words as they come, or returns its calls once they are whole."""
        cancelled = self._turn.context.cancelled
        messages = prompt.alternating([*self._opening, *_deeds(self._turn.done, LONGEST_RESULT)])
        with (
            lease(cancelled),
            closing(client.stream(messages, grammar, Patience(cancelled))) as rest,
        ):
            try:
                first = next((piece.lstrip() for piece in rest if piece.strip()), "")
                if calls.begins_call(first):
                    return calls.read(first + "".join(rest))
                self._say(chain([first], rest), messages[-1]["content"])
            except client.CutOff:
                if not self._turn.parts:
                    message = _("The model's answer ran too long, so I did nothing with it.")
                    raise Failure(message) from None
                self._turn.say("…")
        return []

    def _say(self, pieces: Iterator[str], sources: str) -> None:
        looked = any(d.result.ok and d.call.tool in LOOKUPS for d in self._turn.done)
        said = set()
        for sentence in claims.honest_sentences(pieces, not self._small_talk, looked):
            if sentence in said:
                return  # a small model that starts to repeat itself never stops
            said.add(sentence)
            self._turn.say(wording.in_users_script(sentence, sources))

    def _run(self, call: Call) -> bool:
        turn = self._turn
        call = wording.as_dictated(call, turn.sentence)
        if turn.context.cancelled.is_set() or len(turn.done) >= calls.MOST_CALLS:
            return False
        if any(done.call == call for done in turn.done):
            return True
        return not turn.run(call).declined and not turn.question

    def _offer_the_deed(self) -> None:
        """The model meant to act, so it is made to name the call, and the user decides."""
        turn = self._turn
        likely = [find_tool(a.tool) for _request, a in self._examples if isinstance(a, Call)]
        if not self._small_talk and likely:
            for call in self._reply(calls.grammar(likely, words=False))[:1]:
                details = tuple((name, str(value)) for name, value in call.args.items())
                title = _("Did you mean: {action}?").format(action=_(find_tool(call.tool).summary))
                if turn.confirm(Question(title, details)):
                    self._run(call)
                    return
        raise Failure(_("I haven't done anything. If you want me to, try saying it another way."))


def _recent(history: Sequence[Turn]) -> Sequence[Turn]:
    """Two to four turns. Dropping three at a time keeps the server's cache good in between."""
    return history[max(0, len(history) - 2) // 3 * 3 :]


def _recalled(turn: Turn) -> list[Message]:
    """A deed is recalled as its call: as words, it would teach the model to say so instead."""
    messages = [prompt.user(prompt.clip(turn.sentence, LONGEST_PAST))]
    for part in turn.parts:
        if isinstance(part, Done) and find_tool(part.call.tool).examples:
            messages += _deeds([part], LONGEST_PAST)
        else:
            words = part if isinstance(part, str) else part.result.reply
            messages.append(prompt.assistant(prompt.clip(words, LONGEST_PAST)))
    return messages


def _deeds(deeds: Sequence[Done], longest: int) -> Iterator[Message]:
    for done in deeds:
        yield prompt.assistant(prompt.clip(calls.write(done.call), longest))
        outcome = done.result.reply if done.result.ok else f"Failed: {done.result.reply}"
        yield prompt.response(prompt.clip(outcome, longest))
