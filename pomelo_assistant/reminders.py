"""The saved reminders: the tools add and cancel them, and the pet is their clock."""

import fcntl
import json
import os
import socket
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.storage import claim, locked, replace_file

VERSION = 1
MOST = 500
END_OF_TIME = 250_000_000_000  # a little before the year 10000, where datetime stops


class Reminder(NamedTuple):  # dataclasses would cost the pet a megabyte
    id: str
    due: float  # seconds since the epoch, so that a suspend or a restart changes nothing
    text: str  # may be empty


def file() -> Path:
    return places.data() / "reminders.json"


def pending() -> list[Reminder]:
    """Soonest first. A damaged or newer file is a Failure, so nothing ever writes over it."""
    try:
        content = file().read_bytes()
    except FileNotFoundError:
        return []
    try:
        return sorted(_parse(content), key=lambda reminder: reminder.due)
    except ValueError as cause:
        message = _("{path} is damaged, so I left it alone. Mend it or move it away.")
        raise Failure(message.format(path=file())) from cause


def add(due: float, text: str) -> Reminder:
    reminder = Reminder(os.urandom(4).hex(), due, text)
    keep([reminder])
    return reminder


def keep(more: list[Reminder]) -> None:
    """All of them or none. One that is saved already isn't doubled."""
    with locked(places.data()):
        by_id = {reminder.id: reminder for reminder in pending() + more}
        if len(by_id) > MOST:
            raise Failure(_("I can keep {count} reminders. Cancel one first.").format(count=MOST))
        _save([*by_id.values()])


def remove(id: str) -> bool:
    """True for only one of the processes that try."""
    with locked(places.data()):
        saved = pending()
        kept = [reminder for reminder in saved if reminder.id != id]
        if kept != saved:
            _save(kept)
    return kept != saved


def reserve(reminder: Reminder) -> socket.socket | None:
    """The sole right to show it, until this is closed or we die. It needs no room on any disk."""
    right = socket.socket(socket.AF_UNIX)
    name = zlib.crc32(ascii((file(), reminder)).encode())
    with suppress(OSError):
        right.bind(f"\0pomelo-reminder-{name:08x}")
        if reminder in pending():  # or another has only just finished with it
            return right
    right.close()
    return None


def hold_clock() -> int:
    """A descriptor that says, until it is closed or we die, that reminders will fire."""
    with locked(places.data()):
        descriptor = os.open(_clock(), os.O_RDWR | os.O_CREAT, 0o600)
        fcntl.flock(descriptor, fcntl.LOCK_SH)
    return descriptor


def clock_is_running() -> bool:
    with locked(places.data()):  # or two of us who ask at once would take each other for a pet
        descriptor = claim(_clock())
        if descriptor is not None:
            os.close(descriptor)
    return descriptor is None


def _clock() -> Path:
    return places.data() / "reminders.lock"


def _parse(content: bytes) -> list[Reminder]:
    if not content.strip():
        return []
    match json.loads(content):
        case {"version": int(version)} if version > VERSION:
            message = _("{path} was saved by a newer Pomi, so I left it alone.")
            raise Failure(message.format(path=file()))
        case {"version": int(), "reminders": list(entries)}:
            return [_reminder(entry) for entry in entries]
    raise ValueError("not a list of reminders")


def _reminder(entry: object) -> Reminder:
    match entry:
        case {"id": str(id), "due": int(due) | float(due), "text": str(text)}:
            if 0 <= due < END_OF_TIME:
                return Reminder(id, due, text)
    raise ValueError("not a reminder")


def _save(reminders: list[Reminder]) -> None:
    saved = {"version": VERSION, "reminders": [reminder._asdict() for reminder in reminders]}
    replace_file(file(), json.dumps(saved, ensure_ascii=False, indent=1).encode(errors="replace"))
