"""Hears of changes in folders, through inotify, without waking up to look."""

import ctypes
import os
from pathlib import Path

CLOSE_WRITE, MOVED_FROM, MOVED_TO, DELETE = 0x8, 0x40, 0x80, 0x200


class FolderWatch:
    """Readable after a file in one of its folders was saved, renamed or deleted."""

    def __init__(self) -> None:
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._descriptor = self._checked(self._libc.inotify_init1(os.O_CLOEXEC))

    def add(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        events = CLOSE_WRITE | MOVED_FROM | MOVED_TO | DELETE
        self._checked(self._libc.inotify_add_watch(self._descriptor, bytes(folder), events))

    def fileno(self) -> int:
        return self._descriptor

    def drain(self) -> None:
        os.read(self._descriptor, 65536)

    @staticmethod
    def _checked(result: int) -> int:
        if result < 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        return result
