"""A turn that the model answers: it proposes calls, or replies in words."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain, dropwhile
from threading import Thread

from pomelo_assistant.assistant import recollection
from pomelo_assistant.assistant.turn import Turn
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model import calls, choice, claims, client, examples, intent, prompt, wording
from pomelo_assistant.model.lease import lease
from pomelo_assistant.model.waiting import Cancelled, Patience
from pomelo_assistant.tools import find_tool
from pomelo_assistant.tools.outcome import Call, Question


def answer(turn: Turn, history: Sequence[Turn]) -> None:
    with _captioned(turn):
        exchange = _Exchange(turn, history)
        went_on = exchange.infer()
        if went_on and any(not d.result.ok or calls.is_lookup(d.call.tool) for d in turn.done):
            exchange.infer()


def describe(turn: Turn, picture: bytes) -> None:
    """The model is told of no tool and its reply is never read as a call, whatever it sees."""
    cancelled = turn.context.cancelled
    messages = [prompt.about_picture(turn.sentence, picture)]
    with (
        _captioned(turn),
        lease(cancelled, sight=True),
        closing(client.stream(messages, "", Patience(cancelled))) as pieces,
    ):
        try:
            _say(turn, dropwhile(str.isspace, pieces), claims.Occasion(looked=True), turn.sentence)
        except (client.CutOff, claims.FalseClaim):
            turn.say("…")
        if not turn.has_words:
            raise Failure(_("The model had nothing to say to that."))


def warm_up() -> None:
    def load() -> None:
        with suppress(Failure, OSError):  # `answer` will meet the same fault, and report it
            if choice.is_available():
                with lease():
                    examples.nearest("")  # both build their tables on first use
                    claims.is_claim("", claims.Occasion())

    Thread(target=load, daemon=True).start()


class _Exchange:
    def __init__(self, turn: Turn, history: Sequence[Turn]) -> None:
        self._turn = turn
        self._topic = recollection.topic(turn.sentence, history)
        self._opening = recollection.opening(turn.sentence, examples.nearest(self._topic), history)
        just_used = [done.call.tool for past in history[-1:] for done in past.done]
        # Any other call may come from a mood, or from orders in a window's title.
        self._expected = intent.expected_actions(self._topic, just_used).union(calls.harmless())

    def infer(self) -> bool:
        """One inference, and what comes of it. True if it proposed calls and they all ran."""
        try:
            proposed = self._reply(calls.grammar(calls.offered()))
        except claims.FalseClaim:
            if not self._turn.done:
                self._offer_the_deed()
            elif not self._turn.has_words:
                # A lookup alone might pass for the deed.
                self._turn.add_caption(_caption(self._turn))
            return False
        if not proposed and not self._turn.parts:
            raise Failure(_("The model had nothing to say to that."))
        return bool(proposed) and all(self._run(c, c.tool not in self._expected) for c in proposed)

    def _reply(self, grammar: str) -> list[Call]:
        """Says the model's words as they come, or returns its calls once they are whole."""
        turn, cancelled = self._turn, self._turn.context.cancelled
        messages = prompt.alternating([*self._opening, *recollection.deeds(turn.done)])
        with (
            lease(cancelled),
            closing(client.stream(messages, grammar, Patience(cancelled))) as pieces,
        ):
            try:
                text = next((piece.lstrip() for piece in pieces if piece.strip()), "")
                if calls.may_begin_call(text):
                    text += "".join(pieces)
                if calls.is_call(text):
                    return [wording.as_dictated(call, turn.sentence) for call in calls.read(text)]
                _say(turn, chain([text], pieces), self._occasion(), messages[-1]["content"])
            except client.CutOff:
                if not turn.parts:
                    message = _("The model's answer ran too long, so I did nothing with it.")
                    raise Failure(message) from None
                turn.say("…")
        return []

    def _occasion(self) -> claims.Occasion:
        looked = any(d.result.ok and calls.is_lookup(d.call.tool) for d in self._turn.done)
        return (
            claims.Occasion(looked=looked) if self._turn.done else claims.Occasion.of(self._topic)
        )

    def _offer_the_deed(self) -> None:
        """The model meant to act, so it is made to name the call, and the user decides."""
        if intent.request_likeness(self._topic):
            likely = map(find_tool, examples.likely_actions(self._topic))
            only_calls = calls.grammar(likely, words=False)
            for call in self._reply(only_calls)[:1]:
                self._run(call, ask_first=True)
                return
        raise _nothing_done()

    def _run(self, call: Call, ask_first: bool) -> bool:
        turn = self._turn
        if turn.context.cancelled.is_set() or len(turn.done) >= calls.MOST_CALLS:
            return False
        if any(done.call == call for done in turn.done):
            return True
        if ask_first and not self._is_meant(call):
            if turn.done:
                return False
            raise _nothing_done()
        return not (turn.run(call).declined or turn.question or find_tool(call.tool).ends_turn)

    def _is_meant(self, call: Call) -> bool:
        tool = find_tool(call.tool)
        tool.check(call.args)
        if tool.doubt and tool.doubt(call.args, self._turn.sentence):
            return True  # the runner will ask, and one question is enough
        details = tuple((name, str(value)) for name, value in call.args.items())
        title = _("Did you mean: {action}?").format(action=_(tool.summary))
        meant = self._turn.confirm(Question(title, details))
        if self._turn.context.cancelled.is_set():
            raise Cancelled
        return meant


def _say(turn: Turn, pieces: Iterator[str], occasion: claims.Occasion, sources: str) -> None:
    said: list[str] = []
    for sentence in claims.honest_sentences(pieces, occasion):
        if said.count(sentence) == 2:
            break  # a small model that starts to repeat itself never stops
        said.append(sentence)
        turn.say(wording.in_users_script(sentence, sources))


@contextmanager
def _captioned(turn: Turn) -> Iterator[None]:
    try:
        with suppress(Cancelled):
            yield
    finally:  # words that a cancel or a crash cut short need it too
        if turn.has_words:
            turn.add_caption(_caption(turn))


def _caption(turn: Turn) -> str:
    if any(done.mark == "✓" for done in turn.done):
        return _("(I did only what has a ✓.)")
    return _("(Just talk: I changed nothing.)")


def _nothing_done() -> Failure:
    return Failure(_("I haven't done anything. If you want me to, try saying it another way."))
