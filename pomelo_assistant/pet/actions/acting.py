"""The actions of the body."""

from typing import TYPE_CHECKING, get_args

from pomelo_assistant.audio.effects import EVENTS
from pomelo_assistant.avatar.poses import ANIMATIONS, EXPRESSIONS, Pose
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet import moves
from pomelo_assistant.pet.actions.declaration import action
from pomelo_assistant.pet.actions.parameters import Choice, Milliseconds, Position
from pomelo_assistant.pet.behaviour import Attention
from pomelo_assistant.pet.callers import Caller
from pomelo_assistant.pet.clock import Routine

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


@action("Shows a stage of the conversation.", public=False, state=Choice("", get_args(Attention)))
def attend(pet: "Pet", caller: Caller, state: Attention) -> None:
    pet.attend(state)


@action("Tells where Pomi is and what it is doing.")
def get_state(pet: "Pet", caller: Caller) -> Payload:
    return {"state": pet.state()}


@action("Puts Pomi there at once.", position=Position("The point between its feet."))
def move_to(pet: "Pet", caller: Caller, position: Point) -> None:
    _check_move(pet, position)
    pet.body.place(position)
    pet.behaviour.resume()
    pet.check_visibility()


@action(
    "Changes Pomi's face for a while.",
    expression=Choice("The face.", EXPRESSIONS),
    duration_ms=Milliseconds("How long.", 3000),
)
def set_expression(pet: "Pet", caller: Caller, expression: str, duration_ms: float) -> None:
    _play(pet, moves.hold(pet.body, Pose(expression=expression), duration_ms / 1000))


@action(
    "Plays an animation, in whole cycles.",
    animation=Choice("Its name.", ANIMATIONS),
    duration_ms=Milliseconds("At least how long.", 3000),
)
def play_animation(pet: "Pet", caller: Caller, animation: str, duration_ms: float) -> None:
    _play(pet, moves.perform(pet.body, moves.acting(animation), duration_ms / 1000))


@action("Plays one of Pomi's sound effects.", sound=Choice("Its name.", EVENTS))
def play_sound(pet: "Pet", caller: Caller, sound: str) -> None:
    pet.play_sound(sound)


def _check_move(pet: "Pet", position: Point) -> None:
    if not any(field.monitor.whole.holds(position) for field in pet.body.ground.fields):
        raise Failure(_("No monitor shows that position."))
    if not pet.behaviour.free:
        raise Failure(_("Pomi is busy with the user."))


def _play(pet: "Pet", routine: Routine) -> None:
    if pet.behaviour.held:
        raise Failure(_("Pomi is busy with the user."))
    if pet.behaviour.paused:
        raise Failure(_("Pomi is hidden."))
    pet.behaviour.do(routine)
