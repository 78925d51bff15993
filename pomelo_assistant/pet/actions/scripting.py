"""The actions with which an agent reads and rewrites the behaviour script."""

from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.pet.actions.declaration import action
from pomelo_assistant.pet.actions.parameters import Object
from pomelo_assistant.pet.conduct.callers import Caller

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


@action(
    "Gives the behaviour script that Pomi follows when no agent is driving it, "
    "and every word that a script can use."
)
def get_script(pet: "Pet", caller: Caller) -> None:
    _ask(pet, caller, {"do": "get"})


@action(
    "Replaces the behaviour script, for good, if the new one has no mistake. "
    "The user's own file is kept beside it.",
    script=Object("A whole script, like the one that get_script gives."),
)
def set_script(pet: "Pet", caller: Caller, script: Payload) -> None:
    _ask(pet, caller, {"do": "set", "script": script})


@action(
    "Changes a part of the behaviour script, in the same way.",
    patch=Object("A JSON merge patch: null removes a key, and a list replaces the whole list."),
)
def patch_script(pet: "Pet", caller: Caller, patch: Payload) -> None:
    _ask(pet, caller, {"do": "patch", "patch": patch})


def _ask(pet: "Pet", caller: Caller, request: Payload) -> None:
    assert caller.client
    pet.script.ask({**request, "withheld": caller.withheld}, caller.client.defer())
