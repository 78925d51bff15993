"""Searching the home folder by name, quickly enough to need no index.

Making an object for each file, as `os.scandir` does, costs more than all of `find`'s work. So a
folder is read as the kernel's own records, and its names are folded and searched as one string.
"""

import ctypes
import os
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from struct import pack
from threading import Event

from pomelo_assistant.text.normalize import name_key
from pomelo_assistant.tools.path_rules import is_allowed

# A `linux_dirent64` is 16 bytes, its own length in 2, then a type byte and a name, which are what
# we keep and call an entry. The length is a multiple of 8; FUSE allows the longest names, 1 KB.
LENGTHS = b"|".join(re.escape(pack("H", n)) + b".{%d}" % (n - 18) for n in range(24, 1049, 8))
RECORD = re.compile(rb".{16}(?=..(.[^\0]*))(?:%b)" % LENGTHS, re.DOTALL)
UNKNOWN, FOLDER, LINK = 0, 4, 10
DOT = ord(".")
BUFFER_SIZE = 1 << 16

_libc = ctypes.CDLL(None)


@dataclass(frozen=True)
class Search:
    paths: list[bytes]  # the shallowest first
    complete: bool


def search(top: Path, words: list[str], cancelled: Event, seconds: float) -> Search:
    """Whatever has all of `words`, which are name keys, in its name.

    Hidden names are skipped and links aren't followed.
    """
    deadline = time.monotonic() + seconds
    *others, longest = sorted(words, key=len)
    found: list[bytes] = []
    for folder, entries in _walk(bytes(top) + b"/"):
        if cancelled.is_set() or time.monotonic() > deadline:
            return Search(found, complete=False)
        keys = name_key(os.fsdecode(b"\0".join(entries)))
        if longest not in keys:
            continue
        found += [
            folder + entry[1:]
            for entry, key in zip(entries, keys.split("\0"), strict=True)
            if longest in key and (not others or all(word in key for word in others))
            if entry[1] != DOT and (entry[0] != LINK or is_allowed(as_path(folder + entry[1:])))
        ]
    return Search(found, complete=True)


def as_path(found: bytes) -> Path:
    return Path(os.fsdecode(found))


def _walk(top: bytes) -> Iterator[tuple[bytes, list[bytes]]]:
    """Each readable folder, with its closing slash, and a batch of its entries."""
    buffer = ctypes.create_string_buffer(BUFFER_SIZE)
    records = memoryview(buffer)
    folders = deque([top])
    while folders:
        folder = folders.popleft()
        try:
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        except OSError:
            continue
        try:
            while (size := _libc.getdents64(descriptor, buffer, BUFFER_SIZE)) > 0:
                entries = RECORD.findall(records, 0, size)
                if notable := [entry for entry in entries if entry[0] <= FOLDER]:
                    if min(notable)[0] == UNKNOWN:
                        notable = entries = list(_typed(folder, entries))
                    folders += [
                        folder + entry[1:] + b"/"
                        for entry in notable
                        if entry[0] == FOLDER and entry[1] != DOT
                    ]
                yield folder, entries
        finally:
            os.close(descriptor)


def _typed(folder: bytes, entries: list[bytes]) -> Iterator[bytes]:
    """Some file systems leave the type out. It is the top four bits of the mode."""
    for entry in entries:
        with suppress(OSError):
            yield bytes([os.lstat(folder + entry[1:]).st_mode >> 12]) + entry[1:]
