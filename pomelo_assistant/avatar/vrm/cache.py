"""Avatars and clips in their flat form, made by a child process and kept by their content.

A link named after the file's inode, size and times leads to each, so a look-up hashes nothing.
"""

import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from pomelo_assistant import places, storage
from pomelo_assistant.avatar import sections
from pomelo_assistant.avatar.character import Character
from pomelo_assistant.avatar.clip import Clip
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.settings_file import excerpt

T = TypeVar("T")

SIZES = (130, 170, 260, 400, 800, 2048)  # an avatar has the detail for one of these
MOST_BYTES, MOST_FILES = 256 * 2**20, 2000
CHILD = "pomelo_assistant.avatar.vrm"


class Form(NamedTuple, Generic[T]):
    name: str
    unpack: Callable[[sections.Packed], T]

    def cached(self, path: str | Path) -> T | None:
        """None if `command` has to run first: the file is new or changed, or its copy damaged."""
        with suppress(OSError, ValueError):
            return self.kept(stamp(places.expanded(path).stat()))
        return None

    def command(self, path: str | Path) -> list[str]:
        """It fills the cache, or else fails with output that `reason` can word."""
        return [sys.executable, "-P", "-m", CHILD, self.name, str(places.expanded(path))]

    def load(self, path: str | Path) -> T:
        """Waits for the child if it is needed."""
        if (found := self.cached(path)) is None:
            import subprocess

            child = subprocess.run(
                self.command(path), stdin=subprocess.DEVNULL, capture_output=True
            )
            if (found := self.cached(path)) is None:
                raise Failure(reason(path, child.stderr))
        return found

    def kept(self, key: str) -> T | None:
        for folder in _folders():
            with suppress(OSError, ValueError):
                found = self.unpack(sections.mapped(folder / self._file(key)))
                with suppress(OSError):
                    os.utime(folder / self._file(key))  # so that it is the last to be cleared
                return found
        return None

    def keep(self, digest: str, packed: bytes, stamped: str) -> None:
        """Raises OSError if no folder can take it."""
        *preferred, last = _folders()
        for folder in preferred:
            with suppress(OSError):
                return self._keep_in(folder, digest, packed, stamped)
        return self._keep_in(last, digest, packed, stamped)

    def _keep_in(self, folder: Path, digest: str, packed: bytes, stamped: str) -> None:
        copy, link = folder / self._file(digest), folder / self._file(stamped)
        with storage.locked(folder):
            storage.replace_file(copy, packed)
            draft = folder / "draft"
            draft.unlink(missing_ok=True)
            draft.symlink_to(copy.name)
            draft.replace(link)
            _trim(folder, spared={copy, link})

    def _file(self, key: str) -> str:
        return f"{key}-{_edition()}.{self.name}"


CLIP = Form("clip", Clip.unpack)


def avatar(size: int) -> Form[Character]:
    """With enough detail to be drawn at that size."""
    return Form(str(next((step for step in SIZES if step >= size), SIZES[-1])), Character.unpack)


def reason(path: str | Path, output: bytes) -> str:
    """The whole message, from what a child that failed wrote to its standard error."""
    cause = output.decode(errors="replace").strip().rpartition("\n")[2]
    return _("I couldn't load {file}. {cause}").format(
        file=excerpt(Path(path).name or str(path)),
        cause=excerpt(cause, 300) or _("Loading was interrupted."),
    )


def stamp(status: os.stat_result) -> str:
    numbers = status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return "-".join(f"{number:x}" for number in numbers)


def _folders() -> list[Path]:
    """The second is for a home that is full or read-only."""
    return [places.cache() / "avatars", places.runtime() / "pomelo-avatars"]


def _edition() -> str:
    """Changes with the code that does the converting."""
    here = Path(__file__).parent
    sources = [
        *sorted(here.glob("*.py")),
        here.with_name("character.py"),
        here.with_name("clip.py"),
    ]
    return f"{zlib.crc32(b''.join(source.read_bytes() for source in sources)):08x}"


def _trim(folder: Path, spared: set[Path]) -> None:
    """Clears what was used longest ago, and the links to it."""
    files = sorted(folder.iterdir(), key=lambda file: file.lstat().st_mtime_ns, reverse=True)
    total = 0
    for number, file in enumerate(files):
        total += 0 if file.is_symlink() else file.stat().st_size
        too_many_bytes = total > MOST_BYTES and not file.is_symlink()
        if (too_many_bytes or number >= MOST_FILES) and file not in spared:
            file.unlink()
    for file in files:
        if not file.exists():
            file.unlink(missing_ok=True)
