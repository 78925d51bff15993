"""A pinned file on its way in, hashed as it is written so that it is never read twice."""

import hashlib
import os
from typing import BinaryIO

from pomelo_assistant.downloads.pins import File
from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.i18n import _

BLOCK = 2**18
FLUSH_EVERY = 2**24


class Draft:
    def __init__(self, file: File, stream: BinaryIO, progress: Progress) -> None:
        """`stream` is open for reading and appending, and may hold an earlier start."""
        self.file = file
        self.progress = progress
        self._stream = stream
        self._done_before = progress.done
        self.keep(min(stream.seek(0, os.SEEK_END), file.size))

    def keep(self, length: int) -> None:
        """Drops all but the first `length` bytes."""
        self.progress.note = _("Checking…")
        self._stream.truncate(length)
        self._stream.seek(0)
        self._hash = hashlib.sha256()
        self.length = self._flushed = 0
        self.report(length)
        while block := self._stream.read(BLOCK):
            self._count(block)

    def append(self, block: bytes) -> None:
        self._stream.write(block)
        self._count(block)
        if self.length - self._flushed >= FLUSH_EVERY:
            # This makes the disk start writing, which leaves the last fsync little to wait for.
            span = self._flushed, self.length - self._flushed
            os.posix_fadvise(self._stream.fileno(), *span, os.POSIX_FADV_DONTNEED)
            self._flushed = self.length

    def report(self, position: int) -> None:
        self.progress.done = self._done_before + position

    def is_right(self) -> bool:
        return self.length == self.file.size and self._hash.hexdigest() == self.file.sha256

    def _count(self, block: bytes) -> None:
        self.progress.stop_if_cancelled()
        self._hash.update(block)
        self.length += len(block)
