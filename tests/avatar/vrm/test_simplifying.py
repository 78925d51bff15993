from functools import cache

import numpy as np
import pytest
from support.vrm_files import humanoid
from support.vrm_loaded import corners, facing, load, square, vertices

from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.puppet import Puppet
from pomelo_assistant.avatar.skins import chosen_skin
from pomelo_assistant.avatar.vrm import avatar


@cache
def both():
    file = humanoid(triangles=40_000, texture=256)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(avatar, "LIGHT_ENOUGH", 10**6)
        whole = load(file)
    return whole, load(file)


@pytest.mark.parametrize(
    "pose",
    [
        Pose("wave", phase=0.3, mouth=1),
        Pose("walk", phase=0.25, heading=70, blink=1),
        Pose("sit", heading=200),
    ],
    ids=lambda pose: pose.animation,
)
def test_half_the_triangles_look_the_same(pose):
    whole, light = both()
    assert len(light.triangles) < 0.55 * len(whole.triangles)
    frames = (Puppet(each).paint(pose, chosen_skin(False, ""), 130) for each in (whole, light))
    a, b = (np.frombuffer(frame.pixels, "u1").reshape(-1, 4).astype(int) for frame in frames)
    differences = abs(a - b).max(1)[a[:, 3] > 0]
    assert differences.mean() < 4
    assert (differences > 128).mean() < 0.002  # more than two of a pixel's four samples


def test_it_opens_no_seam():
    def rims(character):
        places = corners(character)["position"].round(5).reshape(-1, 3) + 0.0
        points, ends = np.unique(places, axis=0, return_inverse=True)
        ends = ends.reshape(-1, 3)
        ends = ends[(ends != np.roll(ends, 1, 1)).all(1)]  # A pole has triangles with no area.
        edges = np.sort(np.stack([ends, np.roll(ends, 1, 1)], -1).reshape(-1, 2))
        edges, uses = np.unique(edges, axis=0, return_counts=True)
        a, b = points[edges[uses == 1].T]
        return np.linalg.norm(a - b, axis=1).sum()

    whole, light = both()
    assert rims(light) == pytest.approx(rims(whole), rel=0.02)


def flat_grid(steps=60):
    """Two halves that meet in the middle, with a jump in their texture coordinates."""
    file, primitives = square(), []
    u, v = np.mgrid[0 : 1 : (steps + 1) * 1j, 0 : 1 : (steps + 1) * 1j].reshape(2, -1)
    a = np.arange(len(u)).reshape(steps + 1, -1)[:-1, :-1].ravel()
    indices = np.stack([a, a + steps + 1, a + 1, a + 1, a + steps + 1, a + steps + 2], 1)
    for half in (0, 1):
        attributes = {
            "POSITION": file.accessor(np.stack([(u + half) / 4, 1 + v / 4, 0 * u], 1)),
            "TEXCOORD_0": file.accessor(np.stack([u * 0.4 + half * 0.6, v], 1)),
        }
        primitives.append(
            {"attributes": attributes, "indices": file.accessor(indices.ravel(), "u2")}
        )
    file.json["meshes"][0]["primitives"] = primitives
    return file


def test_a_flat_sheet_keeps_its_area_and_its_texture_seam_with_few_triangles():
    whole, light = load(flat_grid(), 800), load(flat_grid())
    assert len(facing(whole)) == 4 * 60**2  # A large picture has every one.
    assert len(facing(light)) < len(facing(whole)) / 10
    assert abs(facing(light)).sum() == pytest.approx(abs(facing(whole)).sum(), rel=1e-3)
    on_the_left = corners(light)["uv"][..., 0] < 0.5
    assert (on_the_left.all(1) == on_the_left.any(1)).all()
    assert {each.tobytes() for each in vertices(light)} <= {v.tobytes() for v in vertices(whole)}
