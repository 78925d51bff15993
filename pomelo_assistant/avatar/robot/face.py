"""The picture on the screen: eyes, mouth and cheeks, drawn as a decal for the head.

It is drawn from the screen's centre, with y down, in hundredths of the robot's height.
"""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, tau
from typing import NamedTuple

import cairo
from cairo import Context as Pen

from pomelo_assistant.avatar._rasterizer import Material, Texture
from pomelo_assistant.avatar.colours import WHITE, mix
from pomelo_assistant.avatar.robot.materials import ramp
from pomelo_assistant.avatar.robot.proportions import SCREEN_HEIGHT, SCREEN_WIDTH
from pomelo_assistant.avatar.skins import Skin

WIDTH, HEIGHT = 100 * SCREEN_WIDTH, 100 * SCREEN_HEIGHT
EYE_X, EYE_Y, EYE_WIDTH, EYE_HEIGHT = 12.8, -0.6, 6.7, 8.3
MOUTH_Y = 10.5
UNLIT = ramp((0, WHITE))

Part = Callable[..., None]  # draws itself about the origin, given a pen, a skin and its shape


class Face(NamedTuple):
    expression: str
    blink: float
    mouth: float
    look_x: float
    look_y: float


class Features(NamedTuple):
    eye_size: float = 1
    lid: float = 0  # how much of the eye it hides
    slant: float = 0  # of the lid; positive droops outward
    beaming: bool = False  # the eyes are arches
    gaze: tuple[float, float] = (0, 0)
    smile: float = 1  # negative turns the mouth down
    mouth_width: float = 3.2
    mouth_open: float = 0
    blush: float = 0.92
    snoring: bool = False


FEATURES = {
    "neutral": Features(),
    "happy": Features(beaming=True, mouth_width=4.2, mouth_open=0.85, blush=1),
    "thinking": Features(eye_size=0.92, gaze=(0.7, 0.9), smile=-0.15, mouth_width=1.9),
    "surprised": Features(eye_size=1.14, smile=0, mouth_width=2.2, mouth_open=0.9),
    "sleepy": Features(lid=0.52, slant=0.1, snoring=True, smile=0, mouth_width=1.5, mouth_open=0.3),
    "sad": Features(lid=0.24, slant=0.45, gaze=(0, -0.3), smile=-0.9, mouth_width=2.7, blush=0.7),
}


@lru_cache(maxsize=1)
def decal(face: Face, skin: Skin, width: int) -> Material:
    """A part is drawn only when its shape changes. Looking and blinking only move its stamp."""
    height, texels = _height(width), memoryview(bytearray(_glass(skin, width).get_data()))
    pen = Pen(cairo.ImageSurface.create_for_data(texels, cairo.FORMAT_RGB24, width, height))
    features, scale = FEATURES[face.expression], width / WIDTH

    def put(x: float, y: float, part: Part, *shape: object, squint: float = 0) -> None:
        stamp = _stamp(part, skin, scale, *shape)
        middle = width // 2 + round(x * scale), height // 2 + round((y + 3.5 * squint) * scale)
        pen.set_matrix(cairo.Matrix(1 + 0.1 * squint, 0, 0, 1 - squint, *middle))
        pen.set_source_surface(stamp, -stamp.get_width() / 2, -stamp.get_height() / 2)
        pen.get_source().set_filter(cairo.FILTER_BILINEAR)
        pen.paint()

    if features.snoring:
        put(15, -10, _snores)
    right = max(-1, min(1, face.look_x + features.gaze[0]))
    up = max(-1, min(1, face.look_y + features.gaze[1]))
    opening = max(face.mouth, features.mouth_open * (1 - face.mouth))
    put(1.6 * right, MOUTH_Y - 1.2 * up, _mouth, features, opening)
    for side in (-1, 1):
        put(side * 19.2 + 1.6 * right, 10.2 - 1.2 * up, _cheek, features.blush)
        eye = side * EYE_X + 2.9 * right, EYE_Y - 2.5 * up
        if features.beaming:
            put(*eye, _arch, 2.4, -4.8)
        elif face.blink > 0.75:
            put(*eye, _arch, 2.2, 6.6)
        else:
            put(*eye, _eye, features, side * features.slant * 10, squint=face.blink)
    return Material(UNLIT, Texture(texels.toreadonly(), width, height))


@lru_cache(maxsize=5)  # as many as one face can have
def _stamp(part: Part, skin: Skin, scale: float, *shape: object) -> cairo.ImageSurface:
    across, down = (2 * ceil(reach * scale) for reach in REACH[part])
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, across, down)
    part(_pen(surface, scale), skin, *shape)
    return surface


def _height(width: int) -> int:
    return round(width * HEIGHT / WIDTH)


def _pen(surface: cairo.ImageSurface, scale: float) -> Pen:
    pen = Pen(surface)
    pen.translate(surface.get_width() / 2, surface.get_height() / 2)
    pen.scale(scale, scale)
    pen.set_line_cap(cairo.LINE_CAP_ROUND)
    pen.set_line_join(cairo.LINE_JOIN_ROUND)
    pen.set_antialias(cairo.ANTIALIAS_FAST)  # The picture is filtered twice more on its way.
    return pen


def _oval(pen: Pen, x: float, y: float, across: float, down: float) -> None:
    pen.save()
    pen.translate(x, y)
    pen.scale(across, down)
    pen.new_sub_path()
    pen.arc(0, 0, 1, 0, tau)
    pen.restore()


@lru_cache(maxsize=1)
def _glass(skin: Skin, width: int) -> cairo.ImageSurface:
    surface = cairo.ImageSurface(cairo.FORMAT_RGB24, width, _height(width))
    pen = _pen(surface, width / WIDTH)
    depth = cairo.LinearGradient(0, -HEIGHT / 2, 0, HEIGHT / 2)
    depth.add_color_stop_rgb(0.2, *skin.screen)
    depth.add_color_stop_rgb(1, *mix(skin.screen, skin.eye, 0.14))
    pen.set_source(depth)
    pen.paint()
    _oval(pen, -6, -21, 30, 11.5)
    pen.set_source_rgba(*WHITE, 0.09)
    pen.fill()
    pen.move_to(-22.6, -8.5)
    pen.curve_to(-21.2, -12, -18.6, -13.9, -14.8, -14.8)
    pen.set_source_rgba(*WHITE, 0.5)
    pen.set_line_width(1.5)
    pen.stroke()
    return surface


def _eye(pen: Pen, skin: Skin, features: Features, droop: float) -> None:
    pen.scale(features.eye_size, features.eye_size)
    if features.lid:
        edge = EYE_HEIGHT * (2 * features.lid - 1)
        for corner in ((-10, edge - droop), (10, edge + droop), (10, 14), (-10, 14)):
            pen.line_to(*corner)
        pen.clip()
    _iris(pen, skin)


def _arch(pen: Pen, skin: Skin, ends: float, middle: float) -> None:
    for width, alpha in ((5.8, 0.09), (4.2, 0.16), (2.7, 1)):
        pen.move_to(-5.4, ends)
        pen.curve_to(-3.8, middle, 3.8, middle, 5.4, ends)
        pen.set_source_rgba(*mix(skin.eye, WHITE, 0.2 * alpha), alpha)
        pen.set_line_width(width)
        pen.stroke()


def _iris(pen: Pen, skin: Skin) -> None:
    for halo in (1.9, 0.9):
        _oval(pen, 0, 0, EYE_WIDTH + halo, EYE_HEIGHT + halo)
        pen.set_source_rgba(*skin.eye, 0.13)
        pen.fill()
    light = cairo.LinearGradient(0, -EYE_HEIGHT, 0, EYE_HEIGHT)
    light.add_color_stop_rgb(0.05, *mix(skin.eye, skin.accent, 0.7))
    light.add_color_stop_rgb(0.5, *skin.eye)
    light.add_color_stop_rgb(1, *mix(skin.eye, WHITE, 0.7))
    _oval(pen, 0, 0, EYE_WIDTH, EYE_HEIGHT)
    pen.set_source(light)
    pen.fill()
    _oval(pen, -1.8, -3.1, 2.5, 2.8)
    _oval(pen, 2.6, 2.8, 1.2, 1.2)
    pen.set_source_rgb(*WHITE)
    pen.fill()


def _cheek(pen: Pen, skin: Skin, blush: float) -> None:
    _oval(pen, 0, 0, 3.7, 2.1)
    pen.set_source_rgba(*skin.cheek, blush)
    pen.fill()


def _snores(pen: Pen, skin: Skin) -> None:
    for x, y, half in ((-3.5, 1.5, 1.3), (2.5, -1, 1.9)):
        pen.new_sub_path()
        for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            pen.line_to(x + across * half, y + down * half)
    pen.set_source_rgb(*mix(skin.eye, WHITE, 0.5))
    pen.set_line_width(1.1)
    pen.stroke()


def _mouth(pen: Pen, skin: Skin, features: Features, opening: float) -> None:
    half, curve = features.mouth_width * (1 - 0.15 * opening), 2.4 * features.smile
    y = -0.9 - 0.5 * curve
    pen.set_source_rgb(*mix(skin.eye, WHITE, 0.3))
    pen.set_line_width(1.5)
    if opening and not features.smile:
        _oval(pen, 0, y + 1, half, 0.8 + 2 * opening)
    else:
        upper, lower = curve * (1 - 0.85 * opening), curve * (1 - opening) + 6 * opening
        pen.move_to(-half, y)
        pen.curve_to(-half / 2, y + upper, half / 2, y + upper, half, y)
        reach = half * (0.5 + 0.45 * opening)
        pen.curve_to(reach, y + lower, -reach, y + lower, -half, y)
    pen.fill_preserve()
    pen.stroke()


# How far each part can reach from its middle, across and down.
REACH: dict[Part, tuple[float, float]] = {
    _eye: (10.2, 12),
    _arch: (8.6, 8.8),
    _cheek: (3.8, 2.2),
    _mouth: (5.2, 5.7),
    _snores: (5.5, 3.6),
}
