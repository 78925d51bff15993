"""What the file tools make sure of: before asking, again before acting, and before an undo."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.prompting import printable
from pomelo_assistant.tools.files.disk import walk
from pomelo_assistant.tools.path_rules import allowed_path, shown

FINGERPRINTED = 50_000  # entries of a folder, the shallowest first


def check_new(path: Path) -> None:
    """That `path` is free, in a folder that exists."""
    _check_still_allowed(path)
    if os.path.lexists(path):
        raise _taken(path)
    if not path.parent.is_dir():
        raise Failure(_("There is no folder {path}.").format(path=shown(path.parent)))
    check_writable(path.parent)


def check_writable(path: Path) -> None:
    if not os.access(path, os.W_OK):
        raise Failure(_("I'm not allowed to write to {path}.").format(path=shown(path)))


def check_new_name(name: str) -> None:
    if printable(name, one_line=True) != name:
        raise Failure(_("A name can't contain a line break or an invisible character."))


def encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise Failure(_("That text isn't valid Unicode, so I wrote nothing.")) from None


def watch(path: Path) -> Callable[[], None]:
    """A check, for after the question, that `path` is still the very thing that was asked about."""

    def identity() -> tuple[int, ...]:
        status = path.lstat()
        return status.st_dev, status.st_ino, status.st_size, status.st_ctime_ns

    def check() -> None:
        _check_still_allowed(path)
        if not os.path.lexists(path) or identity() != before:
            raise _changed_meanwhile(path)

    before = identity()
    return check


def fingerprint(top: Path) -> str:
    """Of the names, sizes and times in `top`. It stays the same when `top` itself is moved."""
    digest = hashlib.sha256()
    with suppress(OSError):  # what can be read is enough, and the same each time
        for path, status in islice(walk(top), FINGERPRINTED):
            facts = () if stat.S_ISDIR(status.st_mode) else (status.st_size, status.st_mtime_ns)
            digest.update(ascii((path.parts[len(top.parts) :], facts)).encode())
    return digest.hexdigest()


def check_as_left(path: Path, mark: str, measure: Callable[[Path], str] = fingerprint) -> None:
    """That an undo would find `path` as the tool left it."""
    _check_still_allowed(path.parent)
    if not os.path.lexists(path):
        raise Failure(
            _("{path} is no longer there, so I can't undo that.").format(path=shown(path))
        )
    if measure(path) != mark:
        raise Failure(_("{path} has changed since, so I can't undo that.").format(path=shown(path)))


@contextmanager
def claiming(path: Path) -> Iterator[None]:
    """Words the failure of a step that found `path` taken at the last instant."""
    try:
        yield
    except FileExistsError:
        raise _taken(path) from None


def _check_still_allowed(path: Path) -> None:
    if allowed_path(str(path)) != path:  # one of its folders is now a link
        raise _changed_meanwhile(path)


def _changed_meanwhile(path: Path) -> Failure:
    return Failure(_("{path} changed in the meantime, so I did nothing.").format(path=shown(path)))


def _taken(path: Path) -> Failure:
    return Failure(_("{path} already exists, and I never overwrite.").format(path=shown(path)))
