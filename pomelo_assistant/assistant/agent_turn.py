"""A turn that a connected agent answers. Its words are only ever shown."""

import select
import time
from contextlib import closing
from threading import Event

from pomelo_assistant.assistant.turn import Turn
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Message, Payload
from pomelo_assistant.companion.signpost import find_socket
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.prompting import printable

SECONDS = 120
TICK = 0.05
UNMARKED = str.maketrans(dict.fromkeys("✓✔✗✘", "•"))  # those are for what Pomi itself has done


def answer(turn: Turn) -> None:
    turn.route = "agent"
    try:
        pet = Connection(find_socket())
    except (OSError, Failure):
        raise _nobody() from None
    with closing(pet.socket):
        pet.send(Message("ask", {"text": turn.sentence, "language": turn.language}))
        outcome = _await_outcome(pet, turn.context.cancelled)
    match outcome:
        case {"text": words}:
            turn.say(printable(words.strip()).translate(UNMARKED))
            turn.add_caption(_("(Those are your agent's words. I changed nothing.)"))
        case {"unanswered": "left"}:
            raise Failure(_("Your agent left before it answered."))
        case {}:
            raise _nobody()


def _await_outcome(pet: Connection, cancelled: Event) -> Payload | None:
    """None if the user no longer wants it."""
    deadline = time.monotonic() + SECONDS
    while not cancelled.is_set():
        if time.monotonic() > deadline:
            message = _("Your agent didn't answer within {seconds} seconds, so I stopped waiting.")
            raise Failure(message.format(seconds=SECONDS))
        if select.select([pet.socket], [], [], TICK)[0]:
            if (messages := pet.receive()) is None:
                return {"unanswered": "left"}
            if messages:
                return messages[0].payload
    return None


def _nobody() -> Failure:
    return Failure(
        _(
            "That one is for your agent, but none is connected to me. Connect one, or choose who "
            "answers on the Agents page of the settings."
        )
    )
