"""Arrays of vectors and of quaternions (x, y, z, w)."""

import numpy as np

from pomelo_assistant.avatar.vrm.glb import Array

IDENTITY = (0.0, 0.0, 0.0, 1.0)


def unit(vectors: Array, otherwise: Array | tuple[float, ...]) -> Array:
    lengths = np.sqrt(dot(vectors, vectors))[..., None]
    usable = (lengths > 1e-20) & np.isfinite(lengths)
    return np.where(usable, vectors / np.where(usable, lengths, 1), otherwise)


def dot(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("...i,...i", a, b))


def product(a: Array, b: Array) -> Array:
    """Turns by `b`, then by `a`."""
    vector = a[..., 3:] * b[..., :3] + b[..., 3:] * a[..., :3] + np.cross(a[..., :3], b[..., :3])
    return np.concatenate([vector, dot(a, inverse(b))[..., None]], -1)


def inverse(turn: Array) -> Array:
    return turn * (-1, -1, -1, 1)


def as_matrices(turns: Array) -> Array:
    x, y, z, w = turns.T
    rows = [
        [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
        [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
        [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
    ]
    return np.moveaxis(2 * np.array(rows), 2, 0)


def from_matrices(matrices: Array) -> Array:
    """The rotation in each, less any scale or mirroring."""
    left, _scales, right = np.linalg.svd(matrices)
    turns = left @ right
    turns *= np.sign(np.linalg.det(turns))[:, None, None]
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = turns.transpose(1, 2, 0)
    # Each row is the quaternion times one of its parts. The longest is the most exact.
    rows = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    ).transpose(2, 0, 1)
    return unit(rows[np.arange(len(rows)), dot(rows, rows).argmax(1)], IDENTITY)
