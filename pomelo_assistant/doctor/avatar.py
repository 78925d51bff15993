"""Whether the chosen avatar and the user's animations load."""

from collections.abc import Iterator

from pomelo_assistant import settings
from pomelo_assistant.avatar.poses import ANIMATIONS
from pomelo_assistant.avatar.vrm import cache, library
from pomelo_assistant.avatar.vrm.credits import credit_lines
from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _


def checks() -> dict[str, Check]:
    return {_(settings.AVATAR.label): _avatar, _("Your animations"): _animations}


def _avatar() -> Iterator[Finding]:
    if path := settings.AVATAR.get():
        about = cache.avatar(settings.SIZE.get()).load(path).about
        yield Finding(" · ".join([about["name"] or path, *credit_lines(about)]))


def _animations() -> Iterator[Finding]:
    playable = []
    for name, path in library.animations().items():
        try:
            cache.CLIP.load(path)
        except Failure as failure:
            yield Finding(str(failure), "bad")
            continue
        if name in ANIMATIONS:
            message = _("One of my own is already called “{name}”. Rename {path} to use it.")
            yield Finding(message.format(name=name, path=path), "note")
        else:
            playable.append(name)
    if playable:
        yield Finding(", ".join(playable))
