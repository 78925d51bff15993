"""Carries the user's questions to the agents, and the first answer back to whoever asked."""

from itertools import count
from random import randrange
from typing import TYPE_CHECKING, NamedTuple

from pomelo_assistant.companion.messages import Message, Payload, stamped
from pomelo_assistant.companion.server import Client
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


class Question(NamedTuple):
    asker: Client  # it takes the question back by disconnecting
    agents: set[Client]


class Questions:
    """The asker gets an `answer`: with `text`, or else with `unanswered`, which says why not."""

    def __init__(self, pet: "Pet") -> None:
        self._sessions = pet.sessions
        self._open: dict[int, Question] = {}
        self._numbers = count(randrange(1, 10**8))  # or a late answer could fit the next pet's
        pet.sessions.handlers["ask"] = self._ask
        pet.sessions.on_leave.append(self._left)

    def answer(self, agent: Client | None, number: int, text: str) -> None:
        question = self._open.get(number)
        if not question or agent not in question.agents:
            raise Failure(_("That question isn't waiting for an answer."))
        question.agents.remove(agent)
        self._close(number, {"text": text})

    def _ask(self, asker: Client, message: Message) -> None:
        if asker.agent:
            raise Failure(_("Only the user can ask a question."))
        agents = {c for c in self._sessions.agents if c.agent and "question" in c.agent.events}
        if agents:
            number = next(self._numbers)
            self._open[number] = Question(asker, agents)
            _tell(agents, "question", {"question_id": number, **message.payload})
        else:
            asker.send(Message("answer", {"unanswered": "nobody"}))

    def _left(self, client: Client) -> None:
        for number, question in list(self._open.items()):
            question.agents.discard(client)
            if client is question.asker or not question.agents:
                self._close(number, {"unanswered": "left"})

    def _close(self, number: int, outcome: Payload) -> None:
        if question := self._open.pop(number, None):
            question.asker.send(Message("answer", outcome))
            _tell(question.agents, "question_closed", {"question_id": number})


def _tell(agents: set[Client], kind: str, payload: Payload) -> None:
    for agent in list(agents):  # sending drops one that has stopped reading
        agent.send(stamped(kind, payload))
