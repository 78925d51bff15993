"""Searching the home folder by name, quickly enough to need no index."""

import os
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from pomelo_assistant.text.normalize import fold
from pomelo_assistant.tools.path_rules import is_allowed


@dataclass(frozen=True)
class Search:
    matches: list[os.DirEntry[str]]  # the shallowest first
    complete: bool


def name_key(name: str) -> str:
    """What is left of a name when width, case, script and spaces are ignored."""
    return fold(name).replace(" ", "")


def search(top: Path, words: list[str], cancelled: Event, seconds: float) -> Search:
    """Whatever has all of `words`, which are name keys, in its name.

    Hidden names are skipped and links aren't followed.
    """
    deadline = time.monotonic() + seconds
    found: list[os.DirEntry[str]] = []
    folders = deque([str(top)])
    while folders:
        if cancelled.is_set() or time.monotonic() > deadline:
            return Search(found, complete=False)
        folder = folders.popleft()
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if entry.name[0] != "."]
            folders += [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
        except OSError:
            continue
        keys = name_key("/".join([entry.name for entry in entries]))
        if all(word in keys for word in words):
            found += [
                entry
                for entry in entries
                if all(word in name_key(entry.name) for word in words)
                if not entry.is_symlink() or is_allowed(Path(entry.path))
            ]
    return Search(found, complete=True)
