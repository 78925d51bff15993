"""An avatar made as VRoid Studio makes them, from the file to the picture."""

from functools import cache

import numpy as np
import pytest
from support.vrm_loaded import load, vertices
from support.vrm_studio import BROW, IRIS, studio

from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.puppet import Puppet
from pomelo_assistant.avatar.skins import make_skin

VERSIONS = pytest.mark.parametrize("version", [0, 1])


@cache
def loaded(version):
    return load(studio(version, triangles=30_000, texture=1024))


def amount(character, colour, pose, size):
    """How many pixels have about that colour."""
    frame = Puppet(character).paint(pose, make_skin(0, False, ""), size)
    pixels = np.frombuffer(frame.pixels, "u1").reshape(-1, 4)[:, 2::-1].astype(int)
    return (abs(pixels - colour).max(1) < 70).sum()


@VERSIONS
def test_what_never_shows_takes_no_room(version):
    heights = vertices(loaded(version))["position"][:, 1]
    assert (heights.min(), heights.max()) == pytest.approx((0, 1), abs=0.005)


@VERSIONS
@pytest.mark.parametrize("heading", [0, 35])
def test_the_layers_of_a_face_stay_in_sight(version, heading):
    """As much of each shows as when there is nothing under it."""
    whole = loaded(version)
    blends = [paint.alpha == "blend" for paint in whole.paints]
    lifted = vertices(whole).copy()
    triangles = np.frombuffer(whole.triangles, "u4").reshape(-1, 3)
    counts, paints, _parts = zip(*whole.patches, strict=True)
    lifted["position"][triangles[np.repeat(np.take(blends, paints), counts)], 2] += 0.001
    for colour in (IRIS, BROW):
        seen, unhidden = (
            amount(each, colour, Pose(heading=heading), 600)
            for each in (whole, whole._replace(vertices=lifted.tobytes()))
        )
        assert seen > 0.95 * unhidden > 50


def test_the_face_keeps_every_vertex():
    def on_the_eyes(character):
        x, y, z = vertices(character)["position"].T
        return ((abs(x) < 0.05) & (abs(y - 0.885) < 0.02) & (z > 0.05)).sum()

    whole = load(studio(triangles=30_000, texture=64), 800)
    assert len(loaded(1).triangles) < 0.6 * len(whole.triangles)
    assert on_the_eyes(loaded(1)) >= 0.98 * on_the_eyes(whole) > 100


@VERSIONS
def test_nearly_all_of_its_masks_are_drawn_as_opaque_with_one_texture(version):
    character = loaded(version)
    paints = [(character.paints[patch.paint], patch.triangles) for patch in character.patches]
    opaque, masked = (sum(n for p, n in paints if p.alpha == kind) for kind in ("opaque", "mask"))
    assert masked < opaque / 8
    assert all(paint.texture == paint.shade_texture for paint, _count in paints)
