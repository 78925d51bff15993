"""Meshes, skins and morphs end up in one space, whatever the file's own."""

from pathlib import Path

import numpy as np
import pytest
from support.vrm_files import humanoid, presets
from support.vrm_loaded import SQUARE, bone, corners, facing, load, moves, square, vertices
from support.vrm_shapes import NODES

from pomelo_assistant.avatar.puppet import Puppet

SAMPLES = Path(__file__).parents[4] / "shared/avatars"


@pytest.mark.parametrize("version", [0, 1])
def test_it_stands_one_unit_tall_and_faces_the_viewer(version):
    character = load(humanoid(version))
    heights = vertices(character)["position"][:, 1]
    assert (heights.min(), heights.max()) == pytest.approx((0, 1), abs=1e-6)
    assert character.bones[bone(character, "leftHand")].pivot[0] > 0.3
    assert vertices(character)["position"][moves(character, "aa")["vertex"], 2].min() > 0.05
    agreement = (facing(character) * corners(character)["normal"].sum(1)).sum(1)
    assert (agreement > -1e-9).all()


def test_both_versions_of_one_avatar_come_out_alike():
    old, new = load(humanoid(0)), load(humanoid(1))
    for field in ("position", "normal", "uv", "weights", "bones"):
        assert np.allclose(vertices(old)[field], vertices(new)[field], atol=1e-5)
    assert old.patches == new.patches
    assert old.expressions == new.expressions
    assert np.allclose(moves(old, "blink")["position"], moves(new, "blink")["position"], atol=1e-6)
    for field in ("paints", "joints", "colliders", "bones"):
        for ours, theirs in zip(getattr(old, field), getattr(new, field), strict=True):
            assert all(a == pytest.approx(b) for a, b in zip(ours, theirs, strict=True)), field


def test_centimetres_under_a_scaled_root_change_nothing():
    file = humanoid()
    root = file.add("nodes", {"children": [0], "scale": [100] * 3, "translation": [5, 6, 7]})
    file.json["scenes"][0]["nodes"][0] = root
    file.json["nodes"][len(NODES)]["translation"] = [0, 50, 0]  # A skinned mesh ignores its node.
    expected = vertices(load(humanoid()))["position"]
    assert np.allclose(vertices(load(file))["position"], expected, atol=1e-5)


@pytest.mark.parametrize(
    ("mode", "indices"), [(4, [0, 1, 2, 2, 1, 3, 0]), (5, None), (6, [0, 1, 3, 2])]
)
def test_lists_strips_and_fans(mode, indices):
    file = square()
    file.primitive |= {"mode": mode, "indices": indices and file.accessor(indices, "u1")}
    file.json["meshes"][0]["primitives"].append(file.primitive | {"mode": 1})  # lines
    character = load(file)
    assert np.allclose(facing(character), [(0, 0, (0.4 / 1.32) ** 2)] * 2)
    assert np.allclose(vertices(character)["normal"], (0, 0, 1))


def test_one_mesh_on_two_nodes_of_which_one_is_mirrored():
    file = square()
    mirror = np.diag([-1.0, 1, 1, 1]).ravel().tolist()
    file.json["scenes"][0]["nodes"].append(file.add("nodes", {"mesh": 0, "matrix": mirror}))
    file.add("nodes", {"mesh": 0})  # in no scene
    character = load(file)
    assert (facing(character)[:, 2] > 0).tolist() == [True] * 4
    assert np.allclose(vertices(character)["normal"], (0, 0, 1))
    assert len(set(vertices(character)["bones"][:, 0])) == 2


def test_the_four_heaviest_of_eight_weights_count():
    file = square()
    file.node["skin"] = 0
    for n, (joints, weights) in enumerate(
        [((0, 1, 2, 200), (10, 60, 5, 0)), ((3, 4, 0, 0), (30, 100, 0, 0))]
    ):
        file.primitive["attributes"] |= {
            f"JOINTS_{n}": file.accessor([joints] * 4, "u1"),
            f"WEIGHTS_{n}": file.accessor([weights] * 4, "u1", normalized=True),
        }
    character = load(file)
    first = vertices(character)[0]
    assert [character.bones[n].name for n in first["bones"]] == ["head", "spine", "neck", "hips"]
    assert np.allclose(first["weights"], (0.5, 0.3, 0.15, 0.05))


def test_default_weights_are_applied_and_binds_are_summed():
    file = square()
    shifts = [(0.132, 0, 0), (0, 0, 0.132)]
    file.primitive["targets"] = [{"POSITION": file.accessor([shift] * 4)} for shift in shifts]
    file.json["meshes"][0]["weights"] = [1, 0]
    file.node["rotation"] = [0, 1, 0, 0]
    presets(file)["aa"]["morphTargetBinds"] = [
        {"node": len(NODES), "index": index, "weight": weight}
        for index, weight in ((0, 0.5), (1, 1), (99, 1))
    ]
    character = load(file)
    assert vertices(character)["position"][:, 0].max() == pytest.approx(-0.1)
    assert np.allclose(moves(character, "aa")["position"], [(-0.05, 0, -0.1)] * 4)
    assert "oh" not in character.expressions  # It moves nothing now.


def test_what_old_exporters_write_for_nothing():
    file = square(emissiveFactor=[], emissiveTexture={"index": -1, "texCoord": -1}, alphaMode=None)
    file.node |= {"skin": -1, "matrix": [], "children": None}
    file.primitive["attributes"] |= {
        "NORMAL": file.accessor(np.full((4, 3), np.nan)),
        "JOINTS_0": -1,
    }
    file.primitive["targets"] = [{"POSITION": -1, "NORMAL": -1}]
    assert load(file).vertices == load(square()).vertices


def test_a_figure_that_reaches_far_out_is_shrunk_to_fit():
    file = square()
    file.primitive["attributes"]["POSITION"] = file.accessor(np.multiply(SQUARE, (1, 1, 20)))
    assert abs(vertices(load(file))["position"]).max() < 1


def test_head_ears_and_body():
    file = humanoid()
    file.json["nodes"][NODES["hair4_0"]]["name"] = "J_Opt_L_CatEar1"
    file.json["nodes"][NODES["hair5_0"]]["name"] = "Headwear"
    character = load(file)
    parts = np.repeat([p.part for p in character.patches], [p.triangles for p in character.patches])
    x, y, z = corners(character)["position"].mean(1).T
    assert set(parts[y < 0.6]) == {"body"}
    assert set(parts[(y > 0.85) & (z > 0.07)]) == {"head"}
    behind = (y > 0.7) & (y < 0.8) & (z < -0.085) & (abs(x) < 0.04)
    assert (set(parts[behind & (x > 0.005)]), set(parts[behind & (x < -0.005)])) == (
        {"ear"},
        {"head"},
    )
    assert x[parts == "ear"].min() < -0.08 and x[parts == "ear"].max() > 0.08


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.vrm")), ids=str)
def test_other_peoples_avatars(path):
    character = load(path.read_bytes())
    assert character.about["name"] and character.about["authors"] and character.about["licence"]
    assert Puppet(character).physique.hips > 0
    assert character.bones[bone(character, "leftHand")].pivot[0] > 0
