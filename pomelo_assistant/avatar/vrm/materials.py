"""MToon, unlit and plain glTF materials, all as MToon."""

from collections.abc import Container
from math import cos, sin
from typing import NamedTuple

import numpy as np

from pomelo_assistant.avatar.character import Paint
from pomelo_assistant.avatar.vrm import limits
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.glb import Array
from pomelo_assistant.avatar.vrm.sheen import Sheen

PLAIN_SHADE = 0.45  # what is left of a colour away from the light
WIDEST_OUTLINE = 0.02  # of the figure's height


class Material(NamedTuple):
    """A paint that has yet to get its textures and the width of its outline."""

    paint: Paint
    lit: Entry  # These six refer to textures, and may be missing.
    shaded: Entry
    glow: Entry
    outline_mask: Entry
    matcap: Entry
    sheen_mask: Entry
    sheen: Sheen
    uv_set: int
    uv_matrix: Array  # two rows, applied to the vertices
    outline_metres: float
    queue: float
    tinted: bool  # It takes its colours from the vertices.
    animated: bool  # It scrolls or an expression changes it, so nothing about it is fixed.

    def order(self) -> tuple[int, bool, float]:
        paint = self.paint
        blends = paint.alpha == "blend"
        rank = ("opaque", "mask", "blend").index(paint.alpha)
        return rank, blends and not paint.writes_depth, self.queue * blends


def read_materials(root: Entry, animated: Container[int]) -> list[Material]:
    """With one more at the end, for primitives that name none."""
    described = [*root["materials"].items(), Entry(None)]
    limits.PIECES.check(len(described))
    coloured = {
        primitive["material"].whole(len(described) - 1)
        for mesh in root["meshes"].items()
        for primitive in mesh["primitives"].items()
        if primitive["attributes"]["COLOR_0"].names_one()
    }
    return [_material(each, n in coloured, n in animated) for n, each in enumerate(described)]


def _material(material: Entry, coloured: bool, animated: bool) -> Material:
    toon, plain = material["extensions"]["VRMC_materials_mtoon"], material["pbrMetallicRoughness"]
    colour, lit = fractions(plain["baseColorFactor"], 1, 1, 1, 1), plain["baseColorTexture"]
    unlit = bool(material["extensions"]["KHR_materials_unlit"]) and not toon
    strength = material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"]
    glow = 0 if unlit else strength.within(0, 100, 1)
    alpha, outline = material["alphaMode"].text(), toon["outlineWidthMode"].text()
    width = toon["outlineWidthFactor"].within(0, 1, 0)
    paint = Paint(
        colour=colour,
        shade=[channel * (1 if unlit else PLAIN_SHADE) for channel in colour[:3]],
        toony=0,
        emission=[min(1, c * glow) for c in fractions(material["emissiveFactor"], 0, 0, 0)],
        alpha="mask" if alpha == "MASK" else "blend" if alpha == "BLEND" else "opaque",
        cutoff=material["alphaCutoff"].within(0, 2, 0.5),
        two_sided=material["doubleSided"].flag(),
    )
    if toon:
        paint = paint._replace(
            shade=fractions(toon["shadeColorFactor"], 0, 0, 0),
            shift=toon["shadingShiftFactor"].within(-2, 2, 0),
            toony=toon["shadingToonyFactor"].within(0, 1, 0.9),
            writes_depth=alpha == "BLEND" and toon["transparentWithZWrite"].flag(),
            outline_width=width * (outline == "screenCoordinates"),
            outline=fractions(toon["outlineColorFactor"], 0, 0, 0),
            outline_lighting=toon["outlineLightingMixFactor"].within(0, 1, 1),
        )
    mapped = lit if lit["index"].names_one() else material["emissiveTexture"]
    transform = mapped["extensions"]["KHR_texture_transform"]
    wide, high, left, top = uv = uv_transform(transform)
    angle = transform["rotation"].number(0)
    matrix = [
        [cos(angle) * wide, sin(angle) * high, left],
        [-sin(angle) * wide, cos(angle) * high, top],
    ]
    speeds = [toon[f"uvAnimationScroll{axis}SpeedFactor"].within(-100, 100, 0) for axis in "XY"]
    if any(speeds) and not toon["uvAnimationMaskTexture"]["index"].names_one():
        paint, animated = paint._replace(scroll=np.dot(matrix, [*speeds, 0]).tolist()), True
    left_to_paint = animated and not angle
    return Material(
        paint._replace(uv=uv) if left_to_paint else paint,
        lit["index"],
        (toon["shadeMultiplyTexture"] if toon else lit)["index"],
        material["emissiveTexture"]["index"],
        toon["outlineWidthMultiplyTexture"]["index"],
        toon["matcapTexture"]["index"],
        toon["rimMultiplyTexture"]["index"],
        Sheen(
            tuple(fractions(toon["matcapFactor"], 1, 1, 1)),
            tuple(fractions(toon["parametricRimColorFactor"], 0, 0, 0)),
            toon["parametricRimFresnelPowerFactor"].within(0, 1000, 5),
            toon["parametricRimLiftFactor"].within(-1, 1, 0),
        ),
        transform["texCoord"].whole(mapped["texCoord"].whole(0)),
        np.eye(2, 3) if left_to_paint else np.array(matrix),
        width * (outline == "worldCoordinates"),
        toon["renderQueueOffsetNumber"].number(0),
        coloured and not toon and not mapped["index"].names_one(),
        animated,
    )


def fractions(colour: Entry, *default: float) -> list[float]:
    return [min(max(channel, 0), 1) for channel in colour.numbers(*default)]


def uv_transform(transform: Entry) -> list[float]:
    numbers = *transform["scale"].numbers(1, 1), *transform["offset"].numbers(0, 0)
    return [min(max(number, -100), 100) for number in numbers]
