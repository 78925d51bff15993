"""Writing files so that a crash, a full disk or a second writer loses nothing."""

import fcntl
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# Names this computer, as a process's number means nothing to another that shares the folder.
DRAFT = f".pomi-{zlib.crc32(os.fsencode(os.uname().nodename)):08x}-"


def replace_file(path: Path, content: bytes, mode: int = 0o600) -> None:
    """Readers see the old content or the new, never a part. A link and an old mode are kept."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = new_draft(path.parent)
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(path.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def save_output(path: Path, content: bytes) -> None:
    """For a file that a command was told to write, which may be a pipe or a device."""
    if os.access(path.parent, os.W_OK) and (_is_plain_file(path) or not os.path.lexists(path)):
        replace_file(path, content, mode=0o666)
    else:
        path.write_bytes(content)


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and os.access(path, os.W_OK)


def new_draft(folder: Path) -> Path:
    """A free hidden name for unfinished work. What dead processes left under such names goes."""
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 (a Path for each would be slow)
            if name.startswith(DRAFT) and not Path("/proc", name.split("-")[2]).exists():
                with suppress(OSError):
                    from pomelo_assistant.sweeper import sweep

                    sweep(folder / name)
    return folder / f"{DRAFT}{os.getpid()}-{os.urandom(4).hex()}"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes a read, change and replace in `folder` one step for all of our processes."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def claim(lock: Path) -> int | None:
    """A descriptor that holds `lock` until it is closed or we die; None if another holds it."""
    descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor


def memory_file() -> BinaryIO:
    """A file that no disk holds. Through libc, as conda's Pythons have no `os.memfd_create`."""
    import ctypes

    close_on_exec = 1
    return os.fdopen(ctypes.CDLL(None).memfd_create(b"pomi", close_on_exec), "w+b")
