"""Draws docs/pomi.png, and a contact sheet to judge Pomi's look by.

Usage: .venv/bin/python tools/pictures.py SHEET.png
"""

import sys
from pathlib import Path

import cairo

from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Painter
from pomelo_assistant.avatar.portrait import as_surface
from pomelo_assistant.avatar.poses import ANIMATIONS, EXPRESSIONS, Pose
from pomelo_assistant.avatar.skins import STYLES, make_skin

BANNER = Path(__file__).parent.parent / "docs/pomi.png"
PAGES = {False: (0.95, 0.95, 0.93), True: (0.12, 0.13, 0.16)}
WIDTH, HEIGHT, COLUMNS = 163, 189, 14


def banner() -> cairo.ImageSurface:
    """On a transparent background, for light and dark pages alike."""
    painter = Painter(load_robot(refinements=2))
    picture = cairo.ImageSurface(cairo.FORMAT_ARGB32, 1700, 600)
    pen = cairo.Context(picture)
    for x, size, pose, style, eyes in (
        (155, 290, ANIMATIONS["walk"].portrait, 1, "#7bd348"),
        (455, 310, Pose("think", heading=12, expression="thinking"), 2, ""),
        (815, 450, Pose("wave", 0.2, 6, mouth=0.6, glow=1), 0, ""),
        (1250, 310, Pose("dance", 0.25, -10, expression="happy"), 3, "#ff7fb2"),
        (1545, 290, Pose("sit", heading=-25), 4, "#ffc23d"),
    ):
        frame = painter.paint(pose, make_skin(style, False, eyes), size)
        pen.set_source_surface(as_surface(frame), x - frame.feet[0], 575 - frame.feet[1])
        pen.paint()
    return picture


def contact_sheet() -> cairo.ImageSurface:
    """At the usual size. The dark half is cut by the mask, as it is with no compositor."""
    turns = [Pose(heading=heading) for heading in (0, 45, 90, 135, 180)]
    cells = [(pose, 0) for pose in turns + [each.portrait for each in ANIMATIONS.values()]]
    cells += [(Pose(expression=name), 0) for name in EXPRESSIONS]
    cells += [(Pose(mouth=0.6, glow=1), 0), (Pose(look_x=-1, look_y=-1, blink=0.5), 0)]
    cells += [(Pose(heading=-20), style) for style in range(len(STYLES))]
    cells += [(Pose("walk", step / COLUMNS, 70), 0) for step in range(COLUMNS)]
    half = HEIGHT * len(cells) // COLUMNS
    sheet = cairo.ImageSurface(cairo.FORMAT_RGB24, WIDTH * COLUMNS, 2 * half)
    pen, painter = cairo.Context(sheet), Painter(load_robot())
    for dark, page in PAGES.items():
        pen.set_source_rgb(*page)
        pen.rectangle(0, dark * half, WIDTH * COLUMNS, half)
        pen.fill()
        for index, (pose, style) in enumerate(cells):
            frame = painter.paint(pose, make_skin(style, dark, ""), 130)
            corner = index % COLUMNS * WIDTH, index // COLUMNS * HEIGHT + dark * half
            if dark:
                colours = _surface(frame.pixels, cairo.FORMAT_RGB24)
                pen.set_source_surface(colours, *corner)
                pen.mask_surface(_surface(frame.mask, cairo.FORMAT_A1), *corner)
            else:
                pen.set_source_surface(as_surface(frame), *corner)
                pen.paint()
    return sheet


def _surface(content: bytes, form: cairo.Format) -> cairo.ImageSurface:
    return cairo.ImageSurface.create_for_data(bytearray(content), form, WIDTH, HEIGHT)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    contact_sheet().write_to_png(sys.argv[1])
    banner().write_to_png(str(BANNER))
