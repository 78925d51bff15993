"""Meshes small enough to know what the rasterizer should make of them."""

import struct

import numpy as np

from pomelo_assistant.avatar._rasterizer import Camera, Material, Mesh, Texture, motions_of
from pomelo_assistant.avatar.figure import Bone

STILL = struct.pack("10f", 0, 0, 0, 1, 0, 0, 0, 1, 1, 1)
ROOT = struct.pack("i3f", -1, 0, 0, 0)
RED, GREEN, BLUE, WHITE, INK = 0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFFFF, 0xFF102030


def flat(colour, *texture, **options):
    return Material(
        struct.pack("I", colour) * 256, Texture(*texture) if texture else None, **options
    )


def motion(move):
    return motions_of({"hips": move}, [Bone("hips", -1, (0, 0, 0))], 1)


def vertex(
    x, y, z=0, uv=(0, 0), weights=(1, 0, 0, 0), bones=(0, 0, 0, 0), normal=(0, 0, 1), shade=0
):
    return struct.pack("13f4H", x, y, z, *normal, *uv, shade, *weights, *bones)


def square(z=0, half=0.25, **options):
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return b"".join(
        vertex(x * half, y * half, z, ((x + 1) / 2, (1 - y) / 2), **options) for x, y in corners
    )


def squares(*corners, groups=(0, 0), bones=ROOT, **options):
    """Each square is a surface with the material of its own number."""
    numbers = range(len(corners))
    triangles = np.array([4 * n + np.array([0, 1, 2, 0, 2, 3]) for n in numbers], "u4").tobytes()
    surfaces = b"".join(struct.pack("3I", 2, n, groups[n]) for n in numbers)
    return Mesh(b"".join(corners), triangles, bones, surfaces, **options)


def camera(**changes):
    usual = {"width": 40, "height": 40, "x": 20, "y": 20, "scale": 40, "distance": 1e5}
    usual |= {"eye_level": 0, "yaw": 0, "pitch": 0, "line": 1, "silhouette": 2}
    usual |= {"light": (-0.45, 0.66, 0.6)}
    return Camera(**usual | changes)


def draw(mesh, *materials, motions=STILL, weights=b"", **view):
    materials = materials or (flat(RED), flat(GREEN))
    pixels, *_ = mesh.draw(motions, camera(**view), materials, INK, weights)
    return np.frombuffer(pixels, "u4").reshape(40, 40)
