"""Words and pages beside the pet."""

import re
from typing import TYPE_CHECKING

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.actions.declaration import action
from pomelo_assistant.pet.actions.parameters import Milliseconds, Number, Text
from pomelo_assistant.pet.conduct.callers import Caller

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


class WebAddress(Text):
    def parse(self, value: object) -> str:
        address = super().parse(value).strip()
        if not re.fullmatch(r"(?i)https?://[^\s/\\?#]+.*", address):
            raise ValueError(_("must start with http:// or https:// and a host"))
        return address


@action(
    "Shows plain text in a bubble above the pet, without taking the keyboard. `waiting` is true "
    "if it comes after other bubbles, or after the user's conversation.",
    text=Text("What to show.", longest=500),
    duration_ms=Milliseconds("How long; by default, long enough to read it.", default=None),
)
def show_bubble(pet: "Pet", caller: Caller, text: str, duration_ms: float | None) -> Payload:
    shown = pet.overlays.remarks.add(text, _agent_name(caller), duration_ms and duration_ms / 1000)
    return {} if shown else {"waiting": True}


@action(
    "Shows a web page, HTML or a text in a panel beside the pet, in place of the one before. "
    "It has no keyboard, no local files and no stored data.",
    url=WebAddress("An http or https address.", longest=8000, default=None),
    html=Text("A page of your own, instead of `url`.", longest=500_000, default=None),
    text=Text("Plain text for a card, if there is neither.", longest=100_000, default=None),
    width=Number("In pixels.", 160, 1000, default=360),
    height=Number("In pixels.", 80, 800, default=280),
    duration_ms=Milliseconds("How long; by default, until it is closed.", default=None),
)
def open_webview(
    pet: "Pet",
    caller: Caller,
    url: str | None,
    html: str | None,
    text: str | None,
    width: float,
    height: float,
    duration_ms: float | None,
) -> None:
    if (url and html) or not (url or html or text):
        raise Failure(_("Give either url, html or text."))
    panel = pet.overlays.panel
    panel.check_free()
    page = {
        "url": url,
        "html": html,
        "text": text,
        "size": [width, height],
        "agent": _agent_name(caller),
        "fenced": bool(caller.agent and caller.agent.distant),
    }
    reply = caller.client.defer() if caller.client else lambda _outcome: None
    panel.open(page, duration_ms and duration_ms / 1000, reply)


@action("Closes the panel, if it is open.")
def close_webview(pet: "Pet", _caller: Caller) -> None:
    pet.overlays.panel.close()


def _agent_name(caller: Caller) -> str | None:
    return caller.agent.name if caller.agent else None
