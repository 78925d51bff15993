"""An agent's reply to the user, when `assistant.brain` is `agent`."""

from typing import TYPE_CHECKING

from pomelo_assistant.pet.actions.declaration import action
from pomelo_assistant.pet.actions.parameters import Number, Text
from pomelo_assistant.pet.conduct.callers import Caller

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


@action(
    "Answers a question that the user asked Pomi, which came as a `question` event.",
    question_id=Number("The event's question_id.", 1, 1_000_000_000),
    text=Text("The answer, as plain text.", longest=8000),
)
def answer_question(pet: "Pet", caller: Caller, question_id: int, text: str) -> None:
    pet.questions.answer(caller.client, question_id, text)
