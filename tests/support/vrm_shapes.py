"""The skeleton, surfaces and textures of a generated avatar: 1.6 m tall, facing +Z."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

STRANDS = 10
HEAD, HEAD_RADIUS = np.array([0, 1.43, 0]), 0.16


def _bones():
    yield "hips", None, (0, 0.85, 0)
    yield "spine", "hips", (0, 0.95, 0)
    yield "chest", "spine", (0, 1.08, 0)
    yield "neck", "chest", (0, 1.24, 0)
    yield "head", "neck", (0, 1.3, 0)
    for side, x in (("left", 1), ("right", -1)):
        yield f"{side}Eye", "head", (0.06 * x, 1.42, 0.05)
        yield f"{side}UpperArm", "chest", (0.13 * x, 1.19, 0)
        yield f"{side}LowerArm", f"{side}UpperArm", (0.36 * x, 1.19, 0)
        yield f"{side}Hand", f"{side}LowerArm", (0.57 * x, 1.19, 0)
        yield f"{side}UpperLeg", "hips", (0.075 * x, 0.8, 0)
        yield f"{side}LowerLeg", f"{side}UpperLeg", (0.075 * x, 0.45, 0)
        yield f"{side}Foot", f"{side}LowerLeg", (0.075 * x, 0.08, 0)
    for n, angle in enumerate(np.linspace(1.3, 2 * np.pi - 1.3, STRANDS)):
        for link, (reach, y) in enumerate(((0.15, 1.5), (0.185, 1.36), (0.19, 1.22), (0.19, 1.08))):
            parent = f"hair{n}_{link - 1}" if link else "head"
            yield f"hair{n}_{link}", parent, (reach * np.sin(angle), y, reach * np.cos(angle))


BONES = {name: (parent, np.array(place, float)) for name, parent, place in _bones()}
NODES = {name: number for number, name in enumerate(BONES)}


class Sheet(NamedTuple):
    """A grid of vertices, weighted along its length to a chain of bones."""

    material: str
    positions: np.ndarray
    normals: np.ndarray
    uv: np.ndarray
    joints: np.ndarray
    weights: np.ndarray
    triangles: np.ndarray


def sheets(triangles, surfaces):
    """With about that many triangles in all."""
    for material, share, surface, chain in surfaces:
        steps = max(4, round((triangles * share / 2) ** 0.5))
        u, v = np.mgrid[0 : 1 : (steps + 1) * 1j, 0 : 1 : (steps + 1) * 1j].reshape(2, -1)
        inside = v.clip(1e-3, 1 - 1e-3)
        around = surface(u + 1e-4, inside) - surface(u - 1e-4, inside)
        normals = np.cross(surface(u, inside + 1e-4) - surface(u, inside - 1e-4), around)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        along = np.interp(v, list(chain.values()), range(len(chain)))
        nodes = np.array([NODES[name] for name in chain])
        joints, weights = np.zeros((len(u), 4), int), np.zeros((len(u), 4))
        joints[:, 0], joints[:, 1] = nodes[along.astype(int)], nodes[np.ceil(along).astype(int)]
        weights[:, 0], weights[:, 1] = 1 - along % 1, along % 1
        a = np.arange(len(u)).reshape(steps + 1, -1)[:-1, :-1].ravel()
        corners = np.stack([a, a + 1, a + steps + 2, a, a + steps + 2, a + steps + 1], 1)
        uv = np.stack([u, v], 1)
        yield Sheet(material, surface(u, v), normals, uv, joints, weights, corners.reshape(-1, 3))


def girl():
    """Each surface's material, share of the triangles, shape and bones."""
    yield "skin", 0.19, on_head(0, 0, np.pi, np.pi / 2, 0), {"head": 0}
    yield "hair", 0.08, on_head(np.pi, 0.97, np.pi, 0.6, 0.012), {"head": 0}
    yield "mouth", 0.01, on_head(0, -0.5, 0.16, 0.03, 0.003), {"head": 0}
    trunk = {"neck": 0, "chest": 0.3, "spine": 0.6, "hips": 0.85}
    yield "clothes", 0.14, _tube((0, 1.3, 0), (0, 0.72, 0), 0.125), trunk
    yield "clothes", 0.08, _tube((0, 0.92, 0), (0, 0.6, 0), 0.1, flare=0.13), {"hips": 0}
    for side, x in (("left", 1), ("right", -1)):
        yield "eyes", 0.01, on_head(0.4 * x, -0.08, 0.19, 0.22, 0.003), {"head": 0}
        arm = {f"{side}UpperArm": 0.35, f"{side}LowerArm": 0.55, f"{side}Hand": 0.95}
        yield "skin", 0.05, _tube((0.08 * x, 1.19, 0), (0.68 * x, 1.19, 0), 0.036), arm
        leg = {f"{side}UpperLeg": 0.4, f"{side}LowerLeg": 0.6}
        yield "skin", 0.06, _tube((0.075 * x, 0.85, 0), (0.075 * x, 0.03, 0), 0.055), leg
        shoe = _tube((0.075 * x, 0.05, -0.07), (0.075 * x, 0.05, 0.16), 0.05)
        yield "clothes", 0.02, shoe, {f"{side}Foot": 0}
    for n in range(STRANDS):
        strand = _tube(BONES[f"hair{n}_0"][1], BONES[f"hair{n}_3"][1], 0.04)
        yield "hair", 0.22 / STRANDS, strand, {f"hair{n}_{link}": link / 3 for link in range(3)}


def on_head(longitude, latitude, wide, high, raised):
    def surface(u, v):
        east, north = longitude + (2 * u - 1) * wide, latitude + (1 - 2 * v) * high
        outward = [np.sin(east) * np.cos(north), np.sin(north), np.cos(east) * np.cos(north)]
        return HEAD + np.stack(outward, 1) * (HEAD_RADIUS + raised)

    return surface


def _tube(start, end, radius, flare=0):
    """Rounded at both ends, or else open and pleated."""
    start, axis = np.array(start), np.subtract(end, start)
    across = np.cross(axis, (0.01, 0.02, 1) if abs(axis[2]) < 0.2 else (0, 1, 0))
    across /= np.linalg.norm(across)
    other = np.cross(across, axis) / np.linalg.norm(axis)

    def surface(u, v):
        angle = 2 * np.pi * u[:, None]
        width = radius * np.sqrt(1 - (2 * v[:, None] - 1) ** 6)
        if flare:
            width = radius + flare * v[:, None] * (1 + 0.08 * np.sin(10 * angle))
        return start + v[:, None] * axis + width * (np.cos(angle) * across + np.sin(angle) * other)

    return surface


def morph(sheet, name):
    """What that expression adds to each vertex."""
    material, wider, higher = MORPHS[name]
    if not sheet.material.startswith(material):
        return np.zeros_like(sheet.positions)
    middle = sheet.positions.mean(0)
    moved = middle + (sheet.positions - middle) * (wider, higher, 1) - HEAD
    moved *= np.linalg.norm(sheet.positions[0] - HEAD) / np.linalg.norm(moved, axis=1)[:, None]
    return HEAD + moved - sheet.positions


MORPHS = {
    "blink": ("eyes", 1, 0.1),
    "happy": ("eyes", 1.1, 0.4),
    "sad": ("mouth", 0.5, 1),
    "surprised": ("eyes", 1.15, 1.25),
    "aa": ("mouth", 0.8, 5),
    "oh": ("mouth", 0.5, 4),
}


def picture(material, side):
    colour = {"skin": "#ffe0cc", "hair": "#8a5a44", "clothes": "#4c78c8", "mouth": "#c04858"}
    image = Image.new("RGBA", (256, 256), colour.get(material, "#00000000"))
    draw = ImageDraw.Draw(image)
    if material == "eyes":
        for inset, ink in ((4, "#402828"), (24, "white"), (60, "#309060"), (96, "#102018")):
            draw.ellipse((inset, inset / 2, 255 - inset, 255 - inset / 2), ink)
    for n in range(0, 256, 32):
        if material == "clothes":
            draw.rectangle((0, n + 10, 255, n + 18), "#f4f4ff")
        if material == "hair":
            draw.line((n, 0, n, 255), "#6a4030", 5)
            draw.polygon((n, 255, n + 16, 215, n + 32, 255), "#00000000")
    return image.resize((side, side), Image.Resampling.BILINEAR)
