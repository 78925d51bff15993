"""A script that waits for its input to close, then removes what is left of a draft.

It is a process of its own so that it does so even when the one that writes is killed.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path


def sweep(draft: Path) -> None:
    if draft.is_symlink() or not draft.is_dir():
        draft.unlink()
        return
    for folder, _folders, _files in os.walk(draft):
        with suppress(OSError):
            Path(folder).chmod(0o700)  # a read-only folder can't be emptied
    shutil.rmtree(draft)


if __name__ == "__main__":
    for ending in (signal.SIGTERM, signal.SIGHUP):  # a logout sends these to every process
        signal.signal(ending, signal.SIG_IGN)
    sys.stdin.read()
    if os.path.lexists(sys.argv[1]):
        sweep(Path(sys.argv[1]))
