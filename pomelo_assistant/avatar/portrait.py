"""`--render`: Pomi in a PNG file, on a transparent background."""

import io
from pathlib import Path

import cairo

from pomelo_assistant import settings
from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Frame, Painter
from pomelo_assistant.avatar.poses import ANIMATIONS
from pomelo_assistant.avatar.skins import chosen_skin
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of

FACETS_SHOW = 260  # above this size


def save_portrait(path: str, pose: str, style: int | None, size: int | None) -> None:
    size = size or settings.SIZE.get()
    painter = Painter(load_robot(refinements=2 if size > FACETS_SHOW else 0))
    skin = chosen_skin(settings.DARK.get(), settings.ACCENT.get(), style)
    frame = painter.paint(ANIMATIONS[pose].portrait, skin, size)
    png = io.BytesIO()
    as_surface(frame).write_to_png(png)
    try:
        Path(path).write_bytes(png.getvalue())
    except OSError as error:
        message = _("I couldn't save the picture as {path}: {cause}")
        raise Failure(message.format(path=path, cause=cause_of(error))) from error


def as_surface(frame: Frame) -> cairo.ImageSurface:
    pixels = memoryview(bytearray(frame.pixels))
    return cairo.ImageSurface.create_for_data(
        pixels, cairo.FORMAT_ARGB32, frame.width, frame.height
    )
