"""A sense takes one reading and, while it runs, notices when that may have changed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pomelo_assistant.pet.clock import Routine, Track
from pomelo_assistant.pet.probe import PACE

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

# The module and class of each. The pet has no memory to spare for one that nobody uses.
SENSES = {
    "partner_active": ("presence", "Activity"),
    "idle_seconds": ("presence", "IdleTime"),
    "mouse_position": ("presence", "Pointer"),
    "locked": ("presence", "Lock"),
    "screen_size": ("presence", "ScreenSize"),
    "work_area": ("presence", "WorkArea"),
    "active_window": ("windows", "ActiveWindow"),
    "fullscreen": ("windows", "Fullscreen"),
    "hover": ("hover", "Hover"),
    "media": ("services", "Media"),
    "notification": ("services", "Notification"),
    "clipboard": ("clipboard", "Clipboard"),
}


class Sense:
    def __init__(self, name: str, pet: "Pet") -> None:
        self.name = name
        self.pet = pet
        self.track = Track(pet.loop.clock)

    def read(self) -> Any:
        return None

    def start(self) -> None:
        self.review()

    def review(self) -> None:
        """The settings, the screen or the focus may have changed."""

    def stop(self) -> None:
        self.track.stop()

    def check(self) -> None:
        self.pet.probe.check(self.name)

    def check_soon(self) -> None:
        """However often it is called, as by a title that counts frames."""
        if not self.track.playing:
            self.track.after(PACE, self._check_and_be_ready)

    def _check_and_be_ready(self) -> None:
        self.track.stop()
        self.check()


class Polled(Sense):
    """For what X sends no event about, short of listening to every key and movement."""

    def pause(self) -> float:
        return 1

    def start(self) -> None:
        self.track.play(self._poll())

    def _poll(self) -> Routine:
        while True:
            yield self.pause()
            self.check()


def sense_for(name: str, pet: "Pet") -> Sense:
    module, kind = SENSES[name]
    sense: Sense = getattr(import_module(f"{__package__}.{module}"), kind)(name, pet)
    return sense
