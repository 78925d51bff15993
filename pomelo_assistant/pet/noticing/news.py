"""Changes that don't come through X: saved files and D-Bus signals."""

from contextlib import suppress
from typing import TYPE_CHECKING

from pomelo_assistant import places, reminders, settings_file
from pomelo_assistant.avatar.vrm import library
from pomelo_assistant.desktop.watch import FileWatch
from pomelo_assistant.failure import warn
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.noticing.bus_line import BusLine

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


def follow_files(pet: "Pet") -> None:
    def readable() -> None:
        if watch.changed():
            # Settings that were emptied or removed hold until then, in case an editor is saving.
            settled.after(settings_file.SAVE_SECONDS + 0.1, pet.survey)
            pet.survey()
            pet.alarm.reload()

    settled = Track(pet.loop.clock)
    with suppress(OSError):
        library.folder().mkdir(parents=True, exist_ok=True)  # for the user to find
    try:
        watch = FileWatch(places.settings_file(), reminders.file(), library.folder())
        pet.loop.watch(watch, readable)
    except OSError as cause:
        warn(_("I won't notice new settings or reminders: {cause}").format(cause=cause))


def follow_buses(pet: "Pet") -> None:
    BusLine(pet.loop, "SESSION", pet.appearance.follow, pet.lock.follow_savers)
    BusLine(pet.loop, "SYSTEM", pet.lock.follow_logind)
