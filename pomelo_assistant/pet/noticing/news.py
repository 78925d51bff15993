"""Changes that don't come through X: saved files and D-Bus signals."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from pomelo_assistant import places, reminders, settings_file
from pomelo_assistant.avatar.vrm import library
from pomelo_assistant.desktop.bus import Absent, Bus
from pomelo_assistant.desktop.listener import Listener
from pomelo_assistant.desktop.watch import FileWatch
from pomelo_assistant.failure import warn
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.clock import Track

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
    _follow(pet, "SESSION", pet.appearance.follow, pet.lock.follow_savers)
    _follow(pet, "SYSTEM", pet.lock.follow_logind)


def _follow(pet: "Pet", bus: Bus, *followers: Callable[[Listener], None]) -> None:
    """The pet does without a bus that isn't there, or that goes away."""

    def readable() -> None:
        try:
            listener.drain()
        except OSError:
            pet.loop.selector.unregister(listener)
            listener.close()

    try:
        listener = Listener(bus)
    except Absent:
        return
    pet.loop.watch(listener, readable)
    for follow in followers:
        follow(listener)
