"""How a file operation is taken back. Nothing is ever deleted for it, or overwritten."""

import os
from pathlib import Path

from pomelo_assistant.desktop import trash
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools.files import checks, disk
from pomelo_assistant.tools.files.checks import fingerprint
from pomelo_assistant.tools.outcome import Result
from pomelo_assistant.tools.path_rules import shown


def created(path: Path) -> dict[str, str]:
    return {"path": str(path), "mark": fingerprint(path)}


def discard(path: str, mark: str) -> Result:
    checks.check_as_left(Path(path), mark)
    trash.put(Path(path))
    reply = _("Undone: {path}, which I had made, is in the trash now.")
    return Result(reply.format(path=shown(Path(path))))


def moved(origin: Path, path: Path) -> dict[str, str]:
    return {"origin": str(origin), **created(path)}


def move_back(origin: str, path: str, mark: str) -> Result:
    checks.check_as_left(Path(path), mark)
    _put_back(Path(path), Path(origin))
    reply = _("Undone: I moved {path} back to {origin}.")
    if Path(path).parent == Path(origin).parent:
        reply = _("Undone: {path} is called {origin} again.")
    return Result(reply.format(path=shown(Path(path)), origin=shown(Path(origin))))


def trashed(origin: Path, item: Path | None) -> dict[str, str]:
    if item is None:
        return {"origin": str(origin)}
    return {"origin": str(origin), "item": str(item), "mark": _trash_mark(item)}


def restore(origin: str, item: str = "", mark: str = "") -> Result:
    if not os.path.lexists(item) or _trash_mark(Path(item)) != mark:
        message = _("I can't find {path} in the trash as I left it, so I can't undo that.")
        raise Failure(message.format(path=shown(Path(origin))))
    _put_back(Path(item), Path(origin))
    trash.record_of(Path(item)).unlink(missing_ok=True)
    return Result(_("Undone: {path} is back from the trash.").format(path=shown(Path(origin))))


def _trash_mark(item: Path) -> str:
    """The record's time tells this item from a later one that took its place in the trash."""
    return fingerprint(item) + fingerprint(trash.record_of(item))


def _put_back(path: Path, origin: Path) -> None:
    checks.check_new(origin)
    with checks.claiming(origin):
        disk.rename(path, origin)
