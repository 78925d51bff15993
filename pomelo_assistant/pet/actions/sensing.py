"""Asking the probe, for an agent that doesn't want to listen all the time."""

from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.pet.actions.declaration import action
from pomelo_assistant.pet.conduct.callers import Caller

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


@action(
    "Gives `sensors`: whether the user is active, the idle time, the active window, the pointer "
    "and the screen. What can't be known, or the user doesn't share, is null."
)
def get_sensors(pet: "Pet", caller: Caller) -> Payload:
    from pomelo_assistant.pet.probe import READINGS

    return {"sensors": pet.probe.report(READINGS, caller.withheld)}
