"""What a client of the socket can have the pet do, each declared once with its parameters."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from pomelo_assistant.audio.effects import EVENTS
from pomelo_assistant.avatar.poses import ANIMATIONS, EXPRESSIONS, Pose
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet import moves
from pomelo_assistant.pet.behaviour import Attention
from pomelo_assistant.pet.clock import Routine

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

Parse = Callable[[object], Any]  # given None for a missing parameter; raises ValueError
Action = TypeVar("Action", bound=Callable[..., Payload | None])

ACTIONS: dict[str, tuple[Callable[..., Payload | None], dict[str, Parse]]] = {}


def perform(pet: "Pet", payload: Payload) -> Payload | None:
    name, given = payload.get("action"), payload.get("params", {})
    if not isinstance(name, str) or name not in ACTIONS or not isinstance(given, dict):
        message = _("An action is one of {names}, and its params are an object.")
        raise Failure(message.format(names=", ".join(ACTIONS)))
    run, parameters = ACTIONS[name]
    params = {}
    for key, parse in parameters.items():
        try:
            params[key] = parse(given.get(key))
        except ValueError as wanted:
            raise Failure(f"{key}: {wanted}") from None
    return run(pet, **params)


def action(**parameters: Parse) -> Callable[[Action], Action]:
    def declare(run: Action) -> Action:
        ACTIONS[run.__name__] = (run, parameters)
        return run

    return declare


def one_of(names: Iterable[str]) -> Parse:
    def parse(value: object) -> object:
        if value not in list(names):
            raise ValueError(_("must be one of {names}").format(names=", ".join(names)))
        return value

    return parse


def point(value: object) -> Point:
    match value:
        case {"x": int(x) | float(x), "y": int(y) | float(y)}:
            return Point(x, y)
    raise ValueError(_("must be an object with the numbers x and y"))


def milliseconds(value: object) -> float:
    if value is None:
        return 3000
    if not isinstance(value, int | float) or not 1 <= value <= 3_600_000:
        raise ValueError(_("must be from {low} to {high}").format(low=1, high=3_600_000))
    return value


@action(state=one_of(get_args(Attention)))
def attend(pet: "Pet", state: Attention) -> None:
    pet.attend(state)


@action()
def get_state(pet: "Pet") -> Payload:
    return {"state": pet.state()}


@action(position=point)
def move_to(pet: "Pet", position: Point) -> None:
    _check_move(pet, position)
    pet.body.place(position)
    pet.behaviour.resume()
    pet.check_visibility()


@action(expression=one_of(EXPRESSIONS), duration_ms=milliseconds)
def set_expression(pet: "Pet", expression: str, duration_ms: float) -> None:
    _play(pet, moves.hold(pet.body, Pose(expression=expression), duration_ms / 1000))


@action(animation=one_of(ANIMATIONS), duration_ms=milliseconds)
def play_animation(pet: "Pet", animation: str, duration_ms: float) -> None:
    _play(pet, moves.perform(pet.body, moves.acting(animation), duration_ms / 1000))


@action(sound=one_of(EVENTS))
def play_sound(pet: "Pet", sound: str) -> None:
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
