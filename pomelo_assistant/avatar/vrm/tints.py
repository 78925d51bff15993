"""Vertex colours, which the rasterizer lacks: each triangle is mapped to one texel of a palette."""

import numpy as np

from pomelo_assistant.avatar.vrm.glb import Array

LEVELS = 32  # of each channel
WIDTH, HEIGHT = 256, 128
COLOURS = WIDTH * HEIGHT
WHITE = COLOURS - 1

_STEPS = np.linspace(0, 1, 256, dtype=np.float32)
LINEAR = np.where(_STEPS < 0.04045, _STEPS / 12.92, ((_STEPS + 0.055) / 1.055) ** 2.4)  # by byte


def as_bytes(linear: Array) -> Array:
    return np.asarray(((LINEAR[:-1] + LINEAR[1:]) / 2).searchsorted(linear))


def nearest(linear: Array) -> Array:
    """The number of each colour in the palette."""
    levels = np.round(as_bytes(linear) / 255 * (LEVELS - 1)).astype(int)
    return np.asarray(levels @ (LEVELS**2, LEVELS, 1))


def uv(numbers: Array) -> Array:
    return np.column_stack([(numbers % WIDTH + 0.5) / WIDTH, (numbers // WIDTH + 0.5) / HEIGHT])


def palette() -> Array:
    texels = np.full((COLOURS, 4), 255, np.uint8)
    texels[:, :3] = np.round(np.indices([LEVELS] * 3).reshape(3, -1).T * 255 / (LEVELS - 1))
    return texels.reshape(HEIGHT, WIDTH, 4)
