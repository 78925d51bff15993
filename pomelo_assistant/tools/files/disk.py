"""The steps on disk that never overwrite, and never leave half of their work."""

import ctypes
import errno
import os
import shutil
import stat
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

from pomelo_assistant import sweeper
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.storage import new_draft
from pomelo_assistant.tools.path_rules import shown

AT_FDCWD = -100
RENAME_NOREPLACE = 1
COPY_MINUTES = 60
CHUNK = 1 << 20

_libc = ctypes.CDLL(None, use_errno=True)


def walk(top: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """`top` and all that is in it, a folder before its contents. Links aren't followed."""
    waiting = deque([top])
    while waiting:
        path = waiting.popleft()
        status = path.lstat()
        yield path, status
        if stat.S_ISDIR(status.st_mode):
            waiting += sorted(path.iterdir())


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A hidden name to build under. What still has it afterwards goes, even after a kill."""
    draft = new_draft(folder)
    command = (sys.executable, "-IS", sweeper.__file__, draft)
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        yield draft


def publish(draft: Path, path: Path) -> None:
    _flush_drive(path.parent)  # a write that fails late still leaves no half
    rename(draft, path)
    _flush_drive(path.parent)  # or it could keep its hidden name


def write(draft: Path, content: bytes) -> None:
    with draft.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def rename(source: Path, destination: Path) -> None:
    """Raises FileExistsError if the name is taken, however lately."""
    if not _libc.renameat2(AT_FDCWD, bytes(source), AT_FDCWD, bytes(destination), RENAME_NOREPLACE):
        return
    if ctypes.get_errno() not in (errno.EINVAL, errno.ENOSYS):
        raise _libc_error()
    # NFS and FUSE (exFAT and NTFS sticks) lack the flag: take the name first, then replace our own.
    folder = stat.S_ISDIR(source.lstat().st_mode)
    destination.mkdir() if folder else destination.touch(exist_ok=False)
    try:
        source.rename(destination)
    except OSError:
        destination.rmdir() if folder else destination.unlink()
        raise


def copy(source: Path, draft: Path, cancelled: Event) -> None:
    """Like `cp -a`."""
    deadline = time.monotonic() + COPY_MINUTES * 60

    def keep_going() -> None:
        if cancelled.is_set():
            raise Failure(_("I stopped copying, and left nothing behind."))
        if time.monotonic() > deadline:
            message = _("The copy took over {minutes} minutes, so I stopped and left nothing.")
            raise Failure(message.format(minutes=COPY_MINUTES))

    copies = []
    for path, status in walk(source):
        keep_going()
        copies.append((path, draft / path.relative_to(source), status.st_mode))
        _copy_entry(*copies[-1], keep_going)
    # Folders last, since filling one changes its time, and it may be read-only.
    for path, twin, mode in reversed(copies):
        with suppress(OSError):  # FAT has no modes
            shutil.copystat(path, twin, follow_symlinks=False)
            if stat.S_ISREG(mode):
                twin.chmod(mode & 0o777)  # a set-user-ID bit would now give away the user's ID


def _copy_entry(path: Path, twin: Path, mode: int, keep_going: Callable[[], None]) -> None:
    if stat.S_ISDIR(mode):
        twin.mkdir(mode=0o700)
    elif stat.S_ISLNK(mode):
        twin.symlink_to(os.readlink(path))  # noqa: PTH115 (a Path would tidy its spelling)
    elif stat.S_ISREG(mode):
        with (
            open(path, "rb", opener=open_privately) as reader,
            open(twin, "xb", opener=open_privately) as writer,
        ):
            while chunk := reader.read(CHUNK):
                writer.write(chunk)
                keep_going()
    else:
        message = _("{path} is a pipe, socket or device, so I copied nothing.")
        raise Failure(message.format(path=shown(path)))


def open_privately(path: str, flags: int) -> int:
    """An opener that follows no link and waits on no pipe, should one have been swapped in."""
    return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)


def _flush_drive(folder: Path) -> None:
    """People pull a stick out as soon as they hear that the copy is done."""
    if folder.stat().st_dev == Path.home().stat().st_dev:
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        if _libc.syncfs(descriptor):
            raise _libc_error()
    finally:
        os.close(descriptor)


def _libc_error() -> OSError:
    return OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
