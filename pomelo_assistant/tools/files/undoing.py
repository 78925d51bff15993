"""Each file operation, noted before it is made, beside how it is taken back.

Nothing is ever deleted for an undo, or overwritten.
"""

import os
from collections.abc import Callable
from pathlib import Path

from pomelo_assistant.desktop import trash
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools import journal
from pomelo_assistant.tools.files import checks, disk
from pomelo_assistant.tools.files.checks import fingerprint
from pomelo_assistant.tools.outcome import Result
from pomelo_assistant.tools.path_rules import shown


def create(tool: str, path: Path, build: Callable[[Path], None]) -> dict[str, str]:
    """What `build` makes gets its name only once it is whole."""
    with checks.claiming(path), disk.draft_in(path.parent) as draft:
        build(draft)
        facts = {"path": str(path), "mark": fingerprint(draft)}
        journal.intend(tool, facts, path)
        disk.publish(draft, path)
    return facts


def discard(path: str, mark: str) -> Result:
    checks.check_as_left(Path(path), mark)
    trash.put(Path(path))
    reply = _("Undone: {path}, which I had made, is in the trash now.")
    return Result(reply.format(path=shown(Path(path))))


def move(tool: str, origin: Path, path: Path) -> dict[str, str]:
    facts = {"origin": str(origin), "path": str(path), "mark": fingerprint(origin)}
    journal.intend(tool, facts, origin)
    with checks.claiming(path):
        disk.rename(origin, path)
    return facts


def move_back(origin: str, path: str, mark: str) -> Result:
    checks.check_as_left(Path(path), mark)
    _put_back(Path(path), Path(origin))
    reply = _("Undone: I moved {path} back to {origin}.")
    if Path(path).parent == Path(origin).parent:
        reply = _("Undone: {path} is called {origin} again.")
    return Result(reply.format(path=shown(Path(path)), origin=shown(Path(origin))))


def put_in_trash(tool: str, origin: Path) -> dict[str, str]:
    """Its name in the trash is known only afterwards, so until then it goes by its inode."""
    journal.intend(tool, {"origin": str(origin), "inode": origin.lstat().st_ino}, origin)
    if (item := trash.put(origin)) is None:
        return {"origin": str(origin)}
    return {"origin": str(origin), "item": str(item), "mark": _trash_mark(item)}


def restore(origin: str, item: str = "", mark: str = "", inode: int | None = None) -> Result:
    if inode is not None and (found := trash.find(Path(origin), inode)):
        item = str(found)
    elif not os.path.lexists(item) or _trash_mark(Path(item)) != mark:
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
