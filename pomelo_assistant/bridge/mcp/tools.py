"""The MCP tools: every public action, and a wait for what a WebSocket client would be sent."""

import json

from pomelo_assistant.bridge.mcp.link import Link
from pomelo_assistant.companion.messages import Payload, as_json
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.actions import ACTIONS, public_actions
from pomelo_assistant.pet.actions.declaration import Action
from pomelo_assistant.pet.actions.parameters import HOUR_MS, Choice, Number, Parameter, Schema
from pomelo_assistant.pet.probe import INTERACTIONS, READINGS

WAIT = "wait_for_event"
EVENTS = ("interaction", *INTERACTIONS, "question", "sensor", *READINGS)


class Several(Parameter):
    def __init__(self, each: Choice, default: list[str]) -> None:
        super().__init__(each.description, default)
        self._each = each

    def parse(self, value: object) -> list[object]:
        if not isinstance(value, list) or not value:
            raise ValueError(_("must be a list of names"))
        return [self._each.parse(name) for name in value]

    def constraints(self) -> Schema:
        return {"type": "array", "items": self._each.constraints(), "minItems": 1}


WAITING = Action(
    lambda: None,
    "Waits until something happens, and returns the events, oldest first; none after the time-out. "
    "From the first wait for a kind of event on, those that happen between two waits are kept for "
    "the next. Reply to a `question` event with answer_question.",
    {
        "events": Several(
            Choice("What to wait for.", EVENTS),
            ["interaction", "question", "partner_active", "active_window"],
        ),
        "timeout_ms": Number("How long to wait at most.", 0, HOUR_MS, default=25_000),
    },
    public=True,
)


def exists(name: object) -> bool:
    return isinstance(name, str) and (name == WAIT or (name in ACTIONS and ACTIONS[name].public))


def listing() -> list[Payload]:
    return [
        {
            "name": name,
            "description": tool.description,
            "inputSchema": tool.schema(),
            "annotations": {"readOnlyHint": name.startswith("get_") or name == WAIT},
        }
        for name, tool in (public_actions() | {WAIT: WAITING}).items()
    ]


async def call(link: Link, name: str, arguments: Payload) -> Payload:
    """A refusal is a result too, which the model can read and put right."""
    try:
        if name == WAIT:
            wanted = WAITING.parse(arguments)
            result = await link.wait(set(wanted["events"]), wanted["timeout_ms"] / 1000)
        else:
            result = await link.request("action", {"action": name, "params": arguments})
    except Failure as failure:
        return {"content": [{"type": "text", "text": str(failure)}], "isError": True}
    content = []
    if picture := result.pop("png", None):
        content.append({"type": "image", "data": picture, "mimeType": "image/png"})
    # A lone surrogate is legal in JSON, but clients choke on it.
    text = as_json(result).encode(errors="replace").decode()
    content.append({"type": "text", "text": text})
    return {"content": content, "structuredContent": json.loads(text), "isError": False}
