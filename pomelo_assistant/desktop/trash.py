"""The freedesktop trash. Gio puts things in it, but doesn't say where they went."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes

import platformdirs

from pomelo_assistant.desktop.commands import Failed, run
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _


def put(path: Path) -> Path | None:
    """Trashes `path`, and returns where it now lies if that can be found."""
    earlier = _items(path)
    try:
        run("gio", "trash", "--", str(path), package="libglib2.0-bin", seconds=30)
    except Failed as failure:
        message = _("I couldn't put it in the trash: {cause}")
        if re.search("(trash|toplevel) directory|internal mounts|boundaries", str(failure)):
            message = _("That disk has no trash that I can use, so I left it where it is.")
        raise Failure(message.format(cause=failure.gist)) from None
    return next((item for item in _items(path) - earlier if _came_from(item, path)), None)


def find(path: Path, inode: int) -> Path | None:
    """Where the item that had this path and inode now lies."""
    same = (item for item in _items(path) if item.lstat().st_ino == inode)
    return next((item for item in same if _came_from(item, path)), None)


def record_of(item: Path) -> Path:
    """The file that says where a trashed item came from, and when."""
    return item.parent.with_name("info") / f"{item.name}.trashinfo"


def _items(path: Path) -> set[Path]:
    """All that is in the home trash, and in the trash of the drive that `path` is on."""
    drive = next(folder for folder in path.parents if os.path.ismount(folder))
    user = os.getuid()
    cans = (
        platformdirs.user_data_path() / "Trash",
        drive / f".Trash/{user}",
        drive / f".Trash-{user}",
    )
    items: set[Path] = set()
    for can in cans:
        with suppress(OSError):
            items.update((can / "files").iterdir())
    return items


def _came_from(item: Path, path: Path) -> bool:
    with suppress(OSError):
        for line in record_of(item).read_bytes().splitlines():
            if line.startswith(b"Path="):
                # On a drive, it is relative to the drive's top.
                origin = Path(os.fsdecode(unquote_to_bytes(line.removeprefix(b"Path="))))
                return path.parts[-len(origin.parts) :] == origin.parts
    return False
