"""Installing and removing parts. Every function here may take long, and raises Failure."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.downloads import checksums, machine, store
from pomelo_assistant.downloads.draft import BLOCK, Draft
from pomelo_assistant.downloads.pins import File, Part
from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.downloads.unpack import unpack
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.storage import claim

UNPACKED_RATIO = 5  # an allowance, as the pins don't give unpacked sizes
SPARE = 50 * 10**6  # bytes left free, so that the desktop can still save a file


def check(parts: Sequence[Part]) -> None:
    """Refuses what this computer can't run or hold."""
    wanted = [part for part in parts if not store.installed(part.name)]
    for part in wanted:
        machine.check_glibc(part.name, part.glibc)
    unpacked = sum(part.size * UNPACKED_RATIO for part in wanted if part.archive)
    if needed := sum(map(store.remaining, wanted)) + unpacked:
        with _disk_errors():
            machine.check_space(places.data(), needed + SPARE)


def download(part: Part, progress: Progress) -> None:
    """Fetches what the part lacks. Call it only once the user has agreed to its size."""
    from pomelo_assistant.downloads.fetch import fetch  # and with it, requests

    with _working_on(part, progress):
        progress.done = part.size - sum(file.size for file in store.lacking(part))
        for file in store.lacking(part):
            with _drafting(part, file, progress) as draft:
                if not draft.is_right():
                    fetch(draft)


def copy_in(source: Path, part: Part, file: File, progress: Progress) -> None:
    """Takes a file that was fetched by hand. The original stays as it is."""
    machine.check_glibc(part.name, part.glibc)
    with _working_on(part, progress):
        if file in store.lacking(part):
            _copy(source, part, file, progress)


def adopt(part: Part, progress: Progress) -> None:
    """Takes the part's files from wherever they already are in the data folder. No network."""
    for file in store.lacking(part):
        for stray in store.strays(file):
            progress.note = _("Checking…")
            if checksums.matches(stray, file.sha256):
                _adopt(stray, part, file, progress)
                break


def remove(part: Part) -> bool:
    """Removes the part, finished or not. False if there was nothing of it."""

    def refuse() -> None:
        raise Failure(_("{name} is being downloaded. Stop that first.").format(name=part.name))

    with _locked(part, refuse):
        for file in part.files:
            for stray in store.strays(file):  # an adopted file's other name would keep its space
                own = store.folder(part) / file.name
                if own.exists() and not stray.is_symlink() and stray.samefile(own):
                    stray.unlink()
        found = store.versions(part)
        # The entry point goes first, so that a half-removed part never counts as installed.
        (store.folder(part) / part.entry).unlink(missing_ok=True)
        for folder in found:
            shutil.rmtree(folder)
    return bool(found)


def _adopt(stray: Path, part: Part, file: File, progress: Progress) -> None:
    machine.check_glibc(part.name, part.glibc)
    with _working_on(part, progress):
        if file in store.lacking(part):
            try:
                store.checked_path(part, file).hardlink_to(stray.resolve())
            except OSError:  # on another disk, or one without hard links
                _copy(stray, part, file, progress)


def _copy(source: Path, part: Part, file: File, progress: Progress) -> None:
    store.draft_path(part, file).unlink(missing_ok=True)
    machine.check_space(places.data(), file.size + SPARE)
    with _drafting(part, file, progress) as draft, source.open("rb") as original:
        progress.note = ""
        while draft.length <= file.size and (block := original.read(BLOCK)):
            draft.append(block)
            draft.report(draft.length)
        if not draft.is_right():
            draft.keep(0)
            raise Failure(_("{file} changed while it was being copied.").format(file=source))


@contextmanager
def _drafting(part: Part, file: File, progress: Progress) -> Iterator[Draft]:
    """The body makes the draft right, or raises."""
    path = store.draft_path(part, file)
    with path.open("a+b") as stream:
        yield Draft(file, stream, progress)
        progress.note = _("Installing…")
        stream.flush()
        os.fsync(stream.fileno())
    path.rename(store.checked_path(part, file))


@contextmanager
def _working_on(part: Part, progress: Progress) -> Iterator[None]:
    """The body adds checked files. If the part then lacks none, it is installed."""
    with _locked(part, lambda: progress.pause(0.1, _("Waiting for another download of this…"))):
        progress.stop_if_cancelled()
        if not store.installed(part.name):
            store.checked_path(part, part.files[0]).parent.mkdir(parents=True, exist_ok=True)
        yield
        if not store.installed(part.name) and not store.lacking(part):
            _finish(part, progress)


def _finish(part: Part, progress: Progress) -> None:
    progress.note = _("Installing…")
    first = store.checked_path(part, part.files[0])
    ready = first.parent
    if part.archive:
        ready = store.work_folder(part) / "unpacked"
        _clear(ready)
        unpack(first, ready, progress)
        checksums.record(ready)
    if not (ready / part.entry).exists():
        raise Failure(_("{file} doesn't hold {entry}.").format(file=first.name, entry=part.entry))
    _clear(store.folder(part))  # there only if its entry point was deleted
    ready.rename(store.folder(part))
    for folder in store.versions(part):
        if folder != store.folder(part):
            shutil.rmtree(folder)


def _clear(folder: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)


@contextmanager
def _locked(part: Part, when_busy: Callable[[], None]) -> Iterator[None]:
    with _disk_errors():
        lock = store.work_folder(part).with_name(f"{part.name}.lock")
        lock.parent.mkdir(parents=True, exist_ok=True)
        while (descriptor := claim(lock)) is None:
            when_busy()
        try:
            yield
        finally:
            os.close(descriptor)


@contextmanager
def _disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            message = _("The disk is full. Make some room and try again; what has arrived is kept.")
        else:
            message = _("{path} can't be used: {cause}.")
        path = error.filename or places.data()
        raise Failure(message.format(path=path, cause=cause_of(error))) from error
