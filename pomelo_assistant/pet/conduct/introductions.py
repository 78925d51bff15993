"""What the pet has to tell the user soon after it starts. Each thing is told once."""

from contextlib import suppress
from typing import TYPE_CHECKING

from pomelo_assistant import places, settings
from pomelo_assistant.desktop import shortcuts
from pomelo_assistant.pet.clock import Routine
from pomelo_assistant.storage import replace_file

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

GREET_AFTER = 3.0  # seconds: once it has walked in


def introduce(pet: "Pet") -> Routine:
    yield GREET_AFTER
    while not pet.behaviour.free or pet.lock.locked or pet.fullscreen:
        yield GREET_AFTER
    if found := news(pet.hotkey.grabbed):
        pet.summon("introduce", **found)


def news(hotkey_grabbed: bool) -> dict[str, object] | None:
    trouble = shortcuts.trouble(settings.HOTKEY.get(), hotkey_grabbed) or ""
    told = places.state() / "hotkey-trouble.txt"
    is_new = bool(trouble)
    with suppress(OSError):
        is_new = trouble.encode() != (told.read_bytes() if told.exists() else b"")
        if is_new:
            replace_file(told, trouble.encode())
    if settings.GREETED.get() and not (trouble and is_new):
        return None
    return {"hello": not settings.GREETED.get(), "hotkey_trouble": trouble}
