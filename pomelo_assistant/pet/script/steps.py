"""What a rule can have the pet do."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pomelo_assistant import settings
from pomelo_assistant.avatar.repertoire import cycles
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.failure import Failure
from pomelo_assistant.pet import actions
from pomelo_assistant.pet.body import moves
from pomelo_assistant.pet.clock import Routine
from pomelo_assistant.pet.conduct.callers import SCRIPT, Caller
from pomelo_assistant.pet.conduct.habits import place_in

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

Step = list[Any]  # a name from one of the two tables below, and its arguments

THE_SCRIPT = Caller(SCRIPT)


def walk_near(pet: "Pet") -> Routine:
    return pet.behaviour.approach(pet.behaviour.leisure.at_ease().expression)


def walk_to(pet: "Pet", place: str) -> Routine:
    return pet.behaviour.leisure.hurry(place_in(pet.body.field.feet, place))


def go_home(pet: "Pet") -> Routine:
    return pet.behaviour.leisure.hurry(pet.behaviour.leisure.home())


def move_to_edge(pet: "Pet") -> Routine:
    feet, (x, y) = pet.body.field.feet, pet.body.position
    sides = Point(feet.left, y), Point(feet.right, y)
    return pet.behaviour.leisure.hurry(min(sides, key=lambda side: math.dist(side, (x, y))))


def step_aside(pet: "Pet") -> Routine:
    """For a window that it avoids. A pet that was told not to walk stays where it was put."""
    if settings.WANDER.get():
        yield from move_to_edge(pet)


def animation(pet: "Pet", name: str, seconds: float) -> Routine:
    if name in cycles():  # the user may have deleted a clip
        yield from moves.perform(pet.body, moves.acting(name), seconds)


def wait(pet: "Pet", seconds: float) -> Routine:
    return pet.behaviour.leisure.stand(pet.behaviour.leisure.at_ease(), seconds)


def expression(pet: "Pet", name: str, seconds: float) -> None:
    if pet.behaviour.face.turn.rank <= SCRIPT:
        pet.behaviour.face.express(THE_SCRIPT, name, seconds)


def action(pet: "Pet", name: str, params: dict[str, object]) -> None:
    """A refusal, such as speech being off, doesn't stop the rule's other steps."""
    with suppress(Failure):
        actions.perform(pet, THE_SCRIPT, name, params)


# These take the body, and the next step waits for them.
ERRANDS: dict[str, Callable[..., Routine]] = {
    run.__name__: run
    for run in (walk_near, walk_to, go_home, move_to_edge, step_aside, animation, wait)
}
INSTANTS: dict[str, Callable[..., None]] = {run.__name__: run for run in (expression, action)}


def take(pet: "Pet", steps: list[Step]) -> Routine:
    for name, *arguments in steps:
        if name in ERRANDS:
            yield from ERRANDS[name](pet, *arguments)
        else:
            INSTANTS[name](pet, *arguments)
