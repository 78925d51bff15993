"""The actions of the voice."""

from typing import TYPE_CHECKING

from pomelo_assistant import settings
from pomelo_assistant.audio.players import do_not_disturb
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.actions.declaration import action
from pomelo_assistant.pet.actions.parameters import Number, Text
from pomelo_assistant.pet.conduct.callers import SCRIPT, Caller

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

MOST_WAITING = 4


@action(
    "Says a text aloud, if the user has turned speech on. The result comes once it has been said.",
    text=Text("What to say. Its language picks the voice.", longest=500),
)
def say(pet: "Pet", caller: Caller, text: str) -> None:
    if not settings.SPEAK.get():
        raise Failure(_("Speech is off. The user can turn it on in the settings, under Voice."))
    if pet.behaviour.attention != "off":
        raise Failure(_("Pomi is busy with the user."))
    if pet.lock.locked or do_not_disturb():
        raise Failure(_("Pomi keeps quiet while Do Not Disturb is on or the screen is locked."))
    if len(pet.mouth.waiting) >= (1 if caller.rank == SCRIPT else MOST_WAITING):
        raise Failure(_("Pomi still has too much to say. Try again in a moment."))
    number = pet.mouth.enqueue(caller.client.defer() if caller.client else None)
    pet.assistant.summon("say", text=text, number=number)


@action(
    "Tells how a `say` went.", public=False, number=Number("", 0, 2**53), error=Text("", 2000, None)
)
def finish_saying(pet: "Pet", _caller: Caller, number: int, error: str | None) -> None:
    pet.mouth.finish(number, error)


@action("Moves the mouth to a phrase, or shuts it.", public=False, shapes=Text("", 10_000, ""))
def move_mouth(pet: "Pet", _caller: Caller, shapes: str) -> None:
    pet.mouth.move(shapes)
