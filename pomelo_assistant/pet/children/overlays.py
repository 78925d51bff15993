"""What an agent or the script shows beside the pet. Nothing of it is loaded until then."""

from functools import cached_property
from typing import TYPE_CHECKING

from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.children.overlay_link import OverlayLink
    from pomelo_assistant.pet.children.remarks import Remarks
    from pomelo_assistant.pet.children.web_panel import WebPanel
    from pomelo_assistant.pet.pet import Pet

STAYING_SECONDS = 2  # a client that is still there by then isn't just sending one action


class Overlays:
    def __init__(self, pet: "Pet") -> None:
        self._pet = pet
        self.links: list[OverlayLink] = []
        self._expecting = Track(pet.loop.clock)

    @cached_property
    def remarks(self) -> "Remarks":
        from pomelo_assistant.pet.children.remarks import Remarks

        return Remarks(self._pet)

    @cached_property
    def panel(self) -> "WebPanel":
        from pomelo_assistant.pet.children.web_panel import WebPanel

        return WebPanel(self._pet)

    @property
    def showing(self) -> bool:
        return any(link.showing for link in self.links)

    def show_bubble(self, text: str, seconds: float | None = None) -> None:
        """Words of Pomi's own. Raises Failure while it is hidden, or the bubble is taken."""
        self.remarks.add(text, None, seconds)

    def expect_remarks(self) -> None:
        """An agent has come. If it stays, its first bubble won't have to wait for GTK to start."""
        self._expecting.after(STAYING_SECONDS, self._warm_up)

    def _warm_up(self) -> None:
        if self._pet.sessions.agents:
            self.remarks.warm_up()

    def follow(self) -> None:
        """Before each sleep of the loop."""
        for link in self.links:
            link.follow()
