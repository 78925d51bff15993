"""Hears when files are saved, through inotify, without waking up to look."""

import ctypes
import os
import struct
from collections.abc import Iterator
from pathlib import Path

CLOSE_WRITE, MOVED_FROM, MOVED_TO, CREATE, DELETE = 0x8, 0x40, 0x80, 0x100, 0x200
DELETE_SELF, MOVE_SELF, OVERFLOW = 0x400, 0x800, 0x4000
EVENTS = CLOSE_WRITE | MOVED_FROM | MOVED_TO | CREATE | DELETE | DELETE_SELF | MOVE_SELF
HEADER = struct.Struct("iIII")  # the watch, what happened, a cookie, the length of the name
MOST_LINKS = 40
ANY = ""


class FileWatch:
    """Follows paths, whatever becomes of the files, links and folders that they lead through.

    A path may lead to a folder, whose every entry then counts, or to nothing yet.
    """

    def __init__(self, *paths: Path) -> None:
        self._paths = paths
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._descriptor = self._libc.inotify_init1(os.O_CLOEXEC)
        if self._descriptor < 0:
            raise _libc_error()
        self._watched: dict[int, tuple[Path, set[str]]] = {}
        if not self._aim():
            raise _libc_error()

    def fileno(self) -> int:
        return int(self._descriptor)

    def changed(self) -> bool:
        """For when it is readable."""
        events, changed = os.read(self._descriptor, 65536), False
        while events:
            watch, what, _cookie, length = HEADER.unpack_from(events)
            end = HEADER.size + length
            name, events = os.fsdecode(events[HEADER.size : end].rstrip(b"\0")), events[end:]
            changed |= what == OVERFLOW or self._concerns_us(watch, what, name)
        if changed:
            self._aim()
        return changed

    def _concerns_us(self, watch: int, what: int, name: str) -> bool:
        if watch not in self._watched:
            return False
        folder, names = self._watched[watch]
        is_unwritten = what == CREATE and not os.path.islink(folder / name)  # noqa: PTH114
        return (not name or name in names or ANY in names) and not is_unwritten

    def _aim(self) -> bool:
        """Until the ways stay as they are, since a change before its watch would go unheard."""
        earlier, ways = set(self._watched), None
        while ways != (ways := [turn for path in self._paths for turn in _turns(path)]):
            self._watched = {}
            for folder, name in ways:
                watch = self._libc.inotify_add_watch(self._descriptor, bytes(folder), EVENTS)
                self._watched.setdefault(watch, (folder, set()))[1].add(name)
            earlier |= self._watched.keys()
        for watch in earlier - self._watched.keys():
            self._libc.inotify_rm_watch(self._descriptor, watch)
        return -1 not in self._watched


def _turns(path: Path) -> Iterator[tuple[Path, str]]:
    """The folder and name of each link on the way along `path`, and of where the way ends."""
    folder, ahead, links = Path("/"), list(path.absolute().parts), 0
    while ahead:
        step = folder / (name := ahead.pop(0))
        try:
            target = step.readlink()
        except OSError:
            if not os.path.isdir(step):  # noqa: PTH112 (Path's can raise)
                yield folder, name
                return
            folder = step
        else:
            yield folder, name
            if (links := links + 1) > MOST_LINKS:
                return
            ahead[:0] = target.parts
    yield folder, ANY


def _libc_error() -> OSError:
    return OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
