"""Which paths Pomi may touch: those in home or on a drive under /media, and nothing hidden."""

import os
import re
from pathlib import Path

from pomelo_assistant.desktop.user_folders import folder_named
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.prompting import printable

DRIVES = Path("/media")
LONGEST_NAME = 255  # bytes; both limits are Linux's own
LONGEST_PATH = 4095

URL_OR_OTHER_HOME = re.compile(r"\w+:/|~[^/]+/")


def allowed_path(text: str) -> Path:
    """The absolute path that `text` means, or a Failure that names the rule it breaks.

    Links among its folders are resolved. If the last part is a link it stays one, so that the
    link itself can be copied or trashed, but where it leads has to be allowed too.
    """
    _check_spelling(text)
    if _plainly_in_home(text):
        return Path(text)
    said = _absolute(text)
    home = Path.home()
    real_home = _real(home)
    if said.is_relative_to(home):
        said = real_home / said.relative_to(home)
    roots = [root for root in (real_home, _real(DRIVES)) if root.name]
    # Only a path through another name for home or /media starts outside and ends inside.
    path = _real(said.parent) / said.name
    target = _real(path)
    if any(said.is_relative_to(root) for root in roots):
        _check_place(said, roots, N_("{path} is hidden, and I leave hidden files alone."), said)
        for end in (path, target):
            if end != said:
                _check_place(
                    end, roots, N_("{path} is a link to a place that I stay out of."), said
                )
        return path
    message = N_("{path} is outside your home folder and /media, so I stay out of it.")
    for end in (path, target):
        _check_place(end, roots, message, said)
    return path


def if_allowed(path: Path) -> Path | None:
    try:
        return allowed_path(str(path))
    except Failure:
        return None


def is_allowed(path: Path) -> bool:
    return if_allowed(path) is not None


def shown(path: Path) -> str:
    """A path as replies and questions give it: from ~, and on one line."""
    for home in (Path.home(), _real(Path.home())):
        if path.is_relative_to(home):
            return printable(str("~" / path.relative_to(home)), one_line=True)
    return printable(str(path), one_line=True)


def _check_spelling(text: str) -> None:
    if not text.strip():
        raise Failure(_("Which file or folder? I got no name."))
    try:
        raw = os.fsencode(text)
    except UnicodeEncodeError:
        raw = b"\0"
    if len(raw) > LONGEST_PATH or max(map(len, raw.split(b"/"))) > LONGEST_NAME:
        raise Failure(_("That name is too long for a file."))
    if b"\0" in raw or URL_OR_OTHER_HOME.match(text):
        message = _("“{path}” isn't a path that I can use.")
        raise Failure(message.format(path=printable(text, one_line=True)))
    if ".." in text.split("/"):
        raise Failure(_("I don't follow paths with “..” in them."))


def _plainly_in_home(text: str) -> bool:
    """The usual case, told quickly: a whole path in home, with no link and nothing hidden."""
    home = os.path.expanduser("~/")  # noqa: PTH111
    inside = home != "/" and text.startswith(home) and "/." not in text[len(home) - 1 :]
    return inside and os.path.realpath(text) == text and not os.path.islink(text)  # noqa: PTH114


def _absolute(text: str) -> Path:
    first, _slash, rest = text.partition("/")
    if not first:
        return Path("/", text.lstrip("/"))
    home = Path.home()
    if first == "~":
        first, _slash, rest = rest.lstrip("/").partition("/")
        if os.path.lexists(home / first):
            return home / first / rest.lstrip("/")
    return (folder_named(first) or home / first) / rest.lstrip("/")


def _check_place(path: Path, roots: list[Path], message: str, said: Path) -> None:
    for root in roots:
        inside = path.parts[len(root.parts) :]
        if path.is_relative_to(root) and not any(part.startswith(".") for part in inside):
            return
    raise Failure(_(message).format(path=shown(said)))


def _real(path: Path) -> Path:
    real = os.path.realpath(path)
    # At a loop of links realpath gives up, and returns the rest with its links unresolved.
    if os.path.islink(real) or (real != str(path) and os.path.realpath(real) != real):  # noqa: PTH114
        message = _("{path} is a link that goes round in circles.")
        raise Failure(message.format(path=printable(real, one_line=True)))
    return Path(real)
