"""Draws docs/pomi.png, and a contact sheet to judge Pomi's look by.

Usage: .venv/bin/python tools/pictures.py SHEET.png [AVATAR.vrm… CLIP.vrma…]

With avatars, the sheet is of them in every pose, and nothing else is drawn.
"""

import sys
from itertools import product
from pathlib import Path

import cairo

from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Painter
from pomelo_assistant.avatar.portrait import as_surface, painter_of
from pomelo_assistant.avatar.poses import ANIMATIONS, EXPRESSIONS, Pose
from pomelo_assistant.avatar.retarget import as_animation
from pomelo_assistant.avatar.skins import STYLES, make_skin
from pomelo_assistant.avatar.vrm import cache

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
    turns = [Pose(heading=heading) for heading in (0, 45, 90, 180)]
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


def avatar_sheet(files: list[str], size: int = 130) -> cairo.ImageSurface:
    """A line marks the ground, or the edge that it sits on."""
    for clip in (file for file in files if file.endswith(".vrma")):
        repertoire.clips[clip] = as_animation(clip, cache.CLIP.load(clip))
    poses = [repertoire.animation(name).portrait for name in repertoire.cycles()]
    poses += [Pose(heading=180), *(Pose(expression=name) for name in EXPRESSIONS[1:])]
    poses += [Pose(mouth=1), Pose(look_x=1, look_y=0.5)]
    poses += [Pose("walk", step / 7, 70) for step in range(7)]
    painters = [painter_of(file, size) for file in files if not file.endswith(".vrma")]
    poses += [None] * (-len(poses) % COLUMNS)
    width, height = WIDTH * size // 130 * 5 // 6, HEIGHT * size // 130
    rows = len(painters) * len(poses) // COLUMNS
    sheet = cairo.ImageSurface(cairo.FORMAT_RGB24, width * COLUMNS, height * rows)
    pen = cairo.Context(sheet)
    pen.set_source_rgb(0.75, 0.8, 0.84)
    pen.paint()
    for index, (painter, pose) in enumerate(product(painters, poses)):
        if pose:
            frame = painter.paint(pose, make_skin(0, False, ""), size)
            left, top = index % COLUMNS * width, index // COLUMNS * height
            pen.set_source_rgb(0.5, 0.55, 0.6)
            pen.rectangle(left + 4, top + frame.feet[1], width - 8, 1)
            pen.fill()
            pen.set_source_surface(as_surface(frame), left + width // 2 - frame.feet[0], top)
            pen.paint()
    return sheet


def _surface(content: bytes, form: cairo.Format) -> cairo.ImageSurface:
    return cairo.ImageSurface.create_for_data(bytearray(content), form, WIDTH, HEIGHT)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [sheet]:
            contact_sheet().write_to_png(sheet)
            banner().write_to_png(str(BANNER))
        case [sheet, *files]:
            avatar_sheet(files).write_to_png(sheet)
        case _:
            sys.exit(__doc__)
