"""The conversation as the model is told it."""

from collections.abc import Iterator, Sequence

from pomelo_assistant.assistant.turn import Done, Turn
from pomelo_assistant.model import calls, prompt
from pomelo_assistant.model.client import Message
from pomelo_assistant.model.examples import Example
from pomelo_assistant.quick import answers
from pomelo_assistant.tools import find_tool

LONGEST_PAST = 150  # characters of each message in the history
LONGEST_RESULT = 600


def topic(sentence: str, history: Sequence[Turn]) -> str:
    """What is being asked for: a yes to "Shall I dim the screen?" asks for that."""
    offer = history[-1].reply if history else ""
    if offer.endswith(("?", "？")) and answers.is_acknowledgement(sentence):
        return offer
    return sentence


def opening(sentence: str, examples: Sequence[Example], history: Sequence[Turn]) -> list[Message]:
    """The server computes only what follows the first change, so what lasts longest comes first.

    The last turn is the exception: it stays beside the question, which may refer to it.
    """
    # Two to four turns. Dropping three at a time keeps the beginning the same in between.
    recent = history[max(0, len(history) - 2) // 3 * 3 :]
    return [
        prompt.fixed(),
        *_turns(recent[:-1]),
        *prompt.shown(examples),
        *_turns(recent[-1:]),
        prompt.question(sentence),
    ]


def deeds(done: Sequence[Done], longest: int = LONGEST_RESULT) -> Iterator[Message]:
    """Each as its call. Told as words, a deed would teach the model to say so instead."""
    for deed in done:
        yield prompt.assistant(prompt.clip(calls.write(deed.call), longest))
        outcome = deed.result.reply if deed.result.ok else f"Failed: {deed.result.reply}"
        yield prompt.response(prompt.clip(outcome, longest))


def _turns(turns: Sequence[Turn]) -> Iterator[Message]:
    for turn in turns:
        yield prompt.user(prompt.clip(turn.sentence, LONGEST_PAST))
        for part in turn.parts:
            if isinstance(part, Done) and find_tool(part.call.tool).examples:
                yield from deeds([part], LONGEST_PAST)
            else:
                words = part if isinstance(part, str) else part.result.reply
                yield prompt.assistant(prompt.clip(words, LONGEST_PAST))
