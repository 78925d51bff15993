"""The actions of the body."""

import io
from binascii import b2a_base64
from typing import TYPE_CHECKING, get_args

from pomelo_assistant.audio.effects import EVENTS
from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar.poses import ANIMATIONS, EXPRESSIONS
from pomelo_assistant.avatar.vrm import library
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.actions.declaration import action
from pomelo_assistant.pet.actions.parameters import Choice, Milliseconds, Position
from pomelo_assistant.pet.body import moves
from pomelo_assistant.pet.clock import Routine, Track
from pomelo_assistant.pet.conduct.behaviour import Attention
from pomelo_assistant.pet.conduct.callers import Caller, Turn
from pomelo_assistant.pet.conduct.modes import IDLE_BEHAVIORS, MODES, Claim
from pomelo_assistant.pet.state import whole

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

FEET = Position("The point between Pomi's feet, in screen pixels.")
TIMED = "timed"  # the owner of a mode that outlasts its agent's connection


def animation_names() -> list[str]:
    """With the user's clips by their files, so that every process has the same list."""
    return list({**ANIMATIONS, **repertoire.clips, **library.animations()})


class AnimationName(Choice):
    def parse(self, value: object) -> object:
        """The user's folder is listed only for a name that isn't known."""
        return value if isinstance(value, str) and _can_play(value) else super().parse(value)


@action("Shows a stage of the conversation.", public=False, state=Choice("", get_args(Attention)))
def attend(pet: "Pet", caller: Caller, state: Attention) -> None:
    pet.attend(state)


@action("Puts Pomi at a position at once, or as near as the work area allows.", position=FEET)
def move_to(pet: "Pet", caller: Caller, position: Point) -> Payload:
    target = _reachable(pet, position)
    _check_turn(pet, caller, pet.behaviour.turn)
    field = pet.body.field
    pet.behaviour.put_at(target)
    if pet.body.field is not field:
        pet.check_visibility()
    return {"position": _spelled(target)}


@action(
    "Has Pomi walk to a position. Answers at once, with where and when it will arrive.",
    position=FEET,
    duration_ms=Milliseconds("How long the walk takes; by default, a brisk pace.", None),
)
def tween_to(pet: "Pet", caller: Caller, position: Point, duration_ms: float | None) -> Payload:
    behaviour, target = pet.behaviour, _reachable(pet, position)
    _check_showing(pet, caller, behaviour.turn)
    seconds = duration_ms / 1000 if duration_ms else moves.seconds_to_walk(pet.body, target, 2)

    def tween() -> Routine:
        behaviour.perch.leave()
        yield from moves.glide(pet.body, target, seconds, behaviour.leisure.at_ease().expression)
        behaviour.settle_here()
        Track(pet.loop.clock).after(0, pet.check_visibility)  # it may be on another monitor

    behaviour.do(tween(), caller)
    return {"position": _spelled(target), "duration_ms": round(1000 * seconds)}


@action(
    "Changes Pomi's face for a while. The body goes on with what it is doing.",
    expression=Choice("The face.", EXPRESSIONS),
    duration_ms=Milliseconds("How long.", 3000),
)
def set_expression(pet: "Pet", caller: Caller, expression: str, duration_ms: float) -> None:
    _check_showing(pet, caller, pet.behaviour.face.turn)
    pet.behaviour.face.express(caller, expression, duration_ms / 1000)


@action(
    "Plays an animation where Pomi stands, in whole cycles.",
    animation=AnimationName("One of Pomi's own, or of the user's.", animation_names),
    duration_ms=Milliseconds("At least how long.", 3000),
)
def play_animation(pet: "Pet", caller: Caller, animation: str, duration_ms: float) -> None:
    _check_showing(pet, caller, pet.behaviour.turn)
    if not _can_play(animation):
        raise Failure(_("That animation's file hasn't been read yet, or can't be."))
    pet.behaviour.do(moves.perform(pet.body, moves.acting(animation), duration_ms / 1000), caller)


@action(
    "Turns Pomi's head and eyes toward a position, or has them follow the pointer.",
    position=Position("In screen pixels; by default, the pointer.", None),
    duration_ms=Milliseconds("How long.", 3000),
)
def look_at(pet: "Pet", caller: Caller, position: Point | None, duration_ms: float) -> None:
    if position:
        _reachable(pet, position)
    _check_showing(pet, caller, pet.behaviour.gaze.turn)
    target = (lambda: position) if position else pet.surroundings.pointer
    pet.behaviour.gaze.look(caller, target, duration_ms / 1000)


@action(
    "Plays one of Pomi's sound effects, unless the user has silenced them.",
    sound=Choice("Its name.", EVENTS),
)
def play_sound(pet: "Pet", caller: Caller, sound: str) -> None:
    pet.play_sound(sound)


@action(
    "Sets Pomi's mode or idle behaviour, ahead of the script's, for as long as you are connected. "
    "With neither, leaves both to the script again.",
    mode=Choice("quiet stays put and silent, sleep naps, and away hides.", MODES, None),
    idle_behavior=Choice("What Pomi does when it is left alone.", IDLE_BEHAVIORS, None),
    duration_ms=Milliseconds("Lasts this long instead, whether or not you stay.", None),
)
def set_mode(
    pet: "Pet",
    caller: Caller,
    mode: str | None,
    idle_behavior: str | None,
    duration_ms: float | None,
) -> None:
    modes, claim = pet.behaviour.modes, Claim(caller.rank, mode or "", idle_behavior or "")
    if not (mode or idle_behavior):
        modes.withdraw(caller.client)
        modes.withdraw(TIMED)
    elif duration_ms:
        modes.claim(TIMED, claim, duration_ms / 1000)
    else:
        modes.claim(caller.client, claim)


@action("Tells where Pomi is, what it is doing, and its mode.")
def get_state(pet: "Pet", caller: Caller) -> Payload:
    return {"state": whole(pet)}


@action("Gives a PNG picture of Pomi as it is now, with nothing of the screen behind it.")
def get_picture(pet: "Pet", caller: Caller) -> Payload:
    from pomelo_assistant.avatar.portrait import as_surface

    frame, png = pet.view.paint(pet.body.look), io.BytesIO()
    as_surface(frame).write_to_png(png)
    encoded = b2a_base64(png.getvalue(), newline=False).decode()
    return {"png": encoded, "width": frame.width, "height": frame.height}


def _can_play(animation: str) -> bool:
    return animation in ANIMATIONS or animation in repertoire.clips


def _reachable(pet: "Pet", position: Point) -> Point:
    ground = pet.body.ground
    if not any(field.monitor.whole.holds(position) for field in ground.fields):
        raise Failure(_("No monitor shows that position."))
    return ground.field_at(position).feet.nearest(position)


def _spelled(position: Point) -> Payload:
    return {"x": round(position.x), "y": round(position.y)}


def _check_turn(pet: "Pet", caller: Caller, turn: Turn) -> None:
    if not pet.behaviour.gives_way_to(caller, turn):
        raise Failure(_("Pomi is busy with the user."))


def _check_showing(pet: "Pet", caller: Caller, turn: Turn) -> None:
    _check_turn(pet, caller, turn)
    if pet.behaviour.paused:
        raise Failure(_("Pomi is hidden."))
