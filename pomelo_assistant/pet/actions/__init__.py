"""What an agent, the script or the assistant can have the pet do. Importing needs no display."""

from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Message, Payload
from pomelo_assistant.companion.server import Client
from pomelo_assistant.pet.actions import acting, answering, scripting, sensing, showing, speech
from pomelo_assistant.pet.actions.declaration import ACTIONS, perform, public_actions
from pomelo_assistant.pet.conduct.callers import AGENT, ASSISTANT, Caller

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

__all__ = ["ACTIONS", "MESSAGE_TYPES", "hear", "perform", "public_actions"]

# Each declares its actions as it is imported.
MODULES = (acting, answering, scripting, sensing, showing, speech)
MESSAGE_TYPES = ("action", "mode")


def hear(pet: "Pet", client: Client, message: Message) -> Payload | None:
    caller = Caller(AGENT if client.agent else ASSISTANT, client)
    if message.type == "mode":
        return perform(pet, caller, "set_mode", message.payload)
    return perform(pet, caller, message.payload.get("action"), message.payload.get("params"))
