"""Mesa's llvmpipe on one thread, which the frame benchmarks race."""

import os
from collections.abc import Sequence
from math import radians

import moderngl
import numpy as np

from pomelo_assistant.avatar import painter
from pomelo_assistant.avatar.figure import Bone


def open_context() -> moderngl.Context:
    # With no rasterizer threads, llvmpipe does all of its work on the calling one.
    os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="llvmpipe", LP_NUM_THREADS="0")
    context = moderngl.create_context(standalone=True, backend="egl")
    context.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    assert "llvmpipe" in context.info["GL_RENDERER"]
    return context


def _rotation(x: float, y: float, z: float, w: float) -> np.ndarray:
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def bone_matrices(bones: Sequence[Bone], motions: bytes, heading: float) -> bytes:
    pitch, yaw = painter.PITCH / 2, radians(heading) / 2
    camera = np.eye(4)
    camera[:3, :3] = _rotation(np.sin(pitch), 0, 0, np.cos(pitch)) @ _rotation(
        0, np.sin(yaw), 0, np.cos(yaw)
    )
    matrices: list[np.ndarray] = []
    for bone, motion in zip(bones, np.frombuffer(motions, "f4").reshape(-1, 10), strict=True):
        local = np.eye(4)
        local[:3, :3] = _rotation(*motion[:4]) * motion[7:]
        local[:3, 3] = bone.pivot + motion[4:7] - local[:3, :3] @ bone.pivot
        matrices.append((matrices[bone.parent] if bone.parent >= 0 else camera) @ local)
    return np.array(matrices, "f4").transpose(0, 2, 1).tobytes()


def check_same_picture(ours: painter.Frame, pixels: bytearray) -> None:
    mine = np.frombuffer(ours.pixels, "u1").reshape(ours.height, ours.width, 4)
    samples = np.frombuffer(pixels, "u1").reshape(ours.height, 2, ours.width, 2, 4)
    theirs = samples.mean(axis=(1, 3))[::-1]
    alike = (abs(mine - theirs).max(axis=2) < 12)[theirs[..., 3] > 0].mean()
    assert alike > 0.6, f"only {alike:.0%} of the pixels agree; all but the outlines should"
