"""Copies an animation into the user's library."""

from itertools import count
from pathlib import Path

from pomelo_assistant import storage
from pomelo_assistant.avatar.poses import ANIMATIONS
from pomelo_assistant.avatar.vrm import cache, library
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.settings_file import excerpt


def add_animation(path: Path) -> str:
    """Gives its name, which is numbered if another animation has the file's."""
    cache.CLIP.load(path)
    stem = excerpt(path.stem).lstrip(". ").casefold() or "animation"
    try:
        content = path.read_bytes()
        with storage.locked(library.folder()):
            known = library.animations()
            names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            name = next(
                name
                for name in names
                if name not in ANIMATIONS
                and (name not in known or known[name].read_bytes() == content)
            )
            if name not in known:
                storage.replace_file(library.folder() / f"{name}.vrma", content)
    except OSError as error:
        message = _("I couldn't add {file}: {cause}")
        raise Failure(message.format(file=excerpt(path.name), cause=cause_of(error))) from error
    return name
