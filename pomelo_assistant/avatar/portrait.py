"""`--render`: Pomi in a PNG file, on a transparent background."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

import cairo

from pomelo_assistant import settings
from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Frame, Painter
from pomelo_assistant.avatar.poses import ANIMATIONS
from pomelo_assistant.avatar.skins import chosen_skin
from pomelo_assistant.avatar.vrm import cache, library
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.storage import save_output

if TYPE_CHECKING:
    from pomelo_assistant.avatar.puppet import Puppet

FACETS_SHOW = 260  # above this size


def save_portrait(
    path: str, pose: str, style: int | None, size: int | None, avatar: str | None = None
) -> None:
    """An `avatar` of "" is the robot. A style is the robot's, so it too overrules the setting."""
    size = size or settings.SIZE.get()
    if avatar is None:
        avatar = settings.AVATAR.get() if style is None else ""
    if pose not in ANIMATIONS:
        _learn(pose)
    skin = chosen_skin(settings.DARK.get(), settings.ACCENT.get(), style)
    frame = painter_of(avatar, size).paint(repertoire.animation(pose).portrait, skin, size)
    png = io.BytesIO()
    as_surface(frame).write_to_png(png)
    try:
        save_output(Path(path), png.getvalue())
    except OSError as error:
        message = _("I couldn't save the picture as {path}: {cause}")
        raise Failure(message.format(path=path, cause=cause_of(error))) from error


def pose_names() -> list[str]:
    return list({**ANIMATIONS, **library.animations()})


def painter_of(avatar: str, size: int) -> "Painter | Puppet":
    if not avatar:
        return Painter(load_robot(refinements=2 if size > FACETS_SHOW else 0))
    from pomelo_assistant.avatar.puppet import Puppet

    try:
        return Puppet(cache.avatar(size).load(avatar))
    except ValueError as error:
        raise Failure(cache.reason(avatar, str(error).encode())) from error


def _learn(name: str) -> None:
    from pomelo_assistant.avatar.retarget import as_animation

    repertoire.clips[name] = as_animation(name, cache.CLIP.load(library.animations()[name]))


def as_surface(frame: Frame) -> cairo.ImageSurface:
    pixels = memoryview(bytearray(frame.pixels))
    return cairo.ImageSurface.create_for_data(
        pixels, cairo.FORMAT_ARGB32, frame.width, frame.height
    )
