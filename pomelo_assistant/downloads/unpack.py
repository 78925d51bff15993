"""Unpacking a tar archive so that nothing in it can write, or point, outside its folder.

tarfile's own filters are missing from Python 3.11.2, so members are written here one by one.
"""

import os
import shutil
import tarfile
from itertools import dropwhile
from pathlib import Path, PurePosixPath
from typing import IO

from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LARGEST = 2 * 10**9  # bytes, unpacked


def unpack(archive: Path, folder: Path, progress: Progress) -> None:
    """`folder` must not exist yet."""
    folder.mkdir()
    try:
        with tarfile.open(archive) as tar:
            _extract(tar, folder, progress)
    except (tarfile.TarError, EOFError, ValueError, FileExistsError, NotADirectoryError) as error:
        message = _("{file} is damaged or unsafe, so it wasn't unpacked ({detail}).")
        raise Failure(message.format(file=archive.name, detail=error)) from error


def _extract(tar: tarfile.TarFile, folder: Path, progress: Progress) -> None:
    links, size = [], 0
    for member in tar:
        progress.stop_if_cancelled()
        path = folder / _inside(member.name)
        (path if member.isdir() else path.parent).mkdir(parents=True, exist_ok=True)
        size += member.size
        if size > LARGEST:
            raise ValueError(f"> {LARGEST} B")
        if member.issym() and _points_inside(member):
            links.append((path, member.linkname))
        elif member.islnk():
            path.hardlink_to(folder / _inside(member.linkname))
        elif member.isfile() and (content := tar.extractfile(member)):
            _write(content, path, executable=bool(member.mode & 0o100))
        elif not member.isdir():
            raise ValueError(repr(member.name))
    # Links come last, so nothing is written through one, and every link sits in a real folder.
    for path, target in links:
        path.symlink_to(target)


def _inside(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts:
        raise ValueError(repr(name))
    return path


def _points_inside(link: tarfile.TarInfo) -> bool:
    """A target may climb first, no higher than the top. A later `..` could follow another link."""
    target = PurePosixPath(link.linkname)
    descent = list(dropwhile(lambda step: step == "..", target.parts))
    climb = len(target.parts) - len(descent)
    depth = len(PurePosixPath(link.name).parts) - 1
    return not target.is_absolute() and ".." not in descent and climb <= depth


def _write(content: IO[bytes], path: Path, executable: bool) -> None:
    with path.open("xb") as file:
        shutil.copyfileobj(content, file)
        file.flush()
        os.fsync(file.fileno())
    path.chmod(0o755 if executable else 0o644)
