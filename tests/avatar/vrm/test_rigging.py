"""Bones, springs, constraints, expressions, gaze and credits."""

import numpy as np
import pytest
from support.vrm_files import constrain, elaborate, humanoid
from support.vrm_loaded import bone, load, refusal
from support.vrm_shapes import NODES, STRANDS

from pomelo_assistant.avatar.vrm.credits import credit_lines


def old_girl():
    file = humanoid(0)
    return file, file.json["extensions"]["VRM"]


def test_springs_and_colliders_are_in_the_figures_units():
    character = load(elaborate())
    metre = character.bones[bone(character, "leftHand")].pivot[0] / 0.57
    joint = character.joints[0]
    assert len(character.joints) == 3 * STRANDS
    assert joint.tail == pytest.approx(character.bones[joint.bone + 1].pivot)
    assert (joint.stiffness, joint.radius) == pytest.approx((0.8 * metre, 0.02 * metre))
    assert joint.gravity == pytest.approx([0, -0.1 * metre, 0])
    assert {each.centre for each in character.joints} == {-1, bone(character, "hips")}
    sphere, capsule = (character.colliders[number] for number in joint.colliders)
    chest = character.bones[sphere.bone].pivot
    assert np.subtract(sphere.start, chest) == pytest.approx([0, 0.05 * metre, 0.01 * metre])
    assert np.subtract(capsule.end, capsule.start) == pytest.approx([0, 0.1 * metre, 0])


def test_an_old_spring_that_ends_in_no_node_gets_a_tail():
    file, old = old_girl()
    for n in range(STRANDS):
        file.json["nodes"][NODES[f"hair{n}_2"]]["children"] = []
    old["secondaryAnimation"]["boneGroups"][0]["colliderGroups"] = [7, -1]  # since deleted
    character = load(file)
    last = character.joints[2]
    reach = np.linalg.norm(np.subtract(last.tail, character.bones[last.bone].pivot))
    assert reach == pytest.approx(0.07 / 1.6, rel=0.02)
    assert character.colliders == []


def test_constraints_come_after_what_they_depend_on():
    file = humanoid()
    constrain(file, "hair0_0", "rotation", "hair1_0")
    constrain(file, "hair1_0", "aim", "hair2_1", aimAxis="NegativeY")
    constrain(file, "hair2_0", "roll", "leftHand", rollAxis="X", weight=0.5)
    roll, aim, rotation = load(file).constraints
    assert (roll.kind, aim.kind, rotation.kind) == ("roll", "aim", "rotation")
    assert (roll.axis, roll.weight) == (pytest.approx([0, 1, 0]), 0.5)  # by the rest rotation
    assert aim.axis == pytest.approx([0, 0, -1])
    assert rotation.source == aim.bone
    constrain(file, "hair2_0", "rotation", "hair0_0")
    assert "constraints form a loop" in refusal(file)


def test_old_thumbs_get_their_new_names_and_a_node_given_twice_stays_the_required_bone():
    file, old = old_girl()
    old["humanoid"]["humanBones"] += [
        {"bone": "leftThumbProximal", "node": NODES["hair0_0"]},
        {"bone": "leftThumbIntermediate", "node": NODES["hair0_1"]},
        {"bone": "jaw", "node": NODES["head"]},
        {"bone": "upperChest", "node": -1},
    ]
    character = load(file)
    thumb = character.bones[bone(character, "leftThumbProximal")]
    assert thumb.parent == bone(character, "leftThumbMetacarpal")
    assert {"head", "jaw", "upperChest"} & {each.name for each in character.bones} == {"head"}


def test_expressions_change_paints():
    character = load(elaborate())
    happy = character.expressions["happy"]
    (mouth, *colour), (eyes, *uv) = happy.colours
    assert (colour, uv) == (["colour", [1, 0, 0, 1]], ["uv", [1, 1, 0.5, 0]])
    assert (character.paints[mouth].alpha, character.paints[eyes].alpha) == ("opaque", "blend")
    assert (happy.override_blink, happy.override_mouth) == ("block", "none")


def test_old_material_values_and_gaze():
    file, old = old_girl()
    value = {"materialName": "eyes", "propertyName": "_MainTex_ST", "targetValue": [1, 0.5, 0.2, 0]}
    group = {"name": "Wink", "presetName": "unknown", "isBinary": True, "materialValues": [value]}
    old["blendShapeMaster"]["blendShapeGroups"].append(group)
    ranges = {"lookAtVerticalUp": {"xRange": 90, "yRange": 10}}
    old["firstPerson"] = {"lookAtTypeName": "BlendShape", **ranges}
    character = load(file)
    wink = character.expressions["Wink"]
    assert wink.binary and wink.colours[0][1:] == ("uv", [1, 0.5, 0.2, 0.5])
    assert character.gaze == ("expression", (90, 1), (90, 1), (90, 1), (9, 1))


def test_a_permission_that_is_not_given_is_withheld():
    assert credit_lines(load(humanoid()).about) == [
        "Author: A generator",
        "Licence: VRM Public License 1.0",
        "Who may act as this character: only its author",
        "Commercial use: not granted",
    ]


def test_old_credits_of_any_shape():
    file, old = old_girl()
    old["meta"] = {
        "title": "long\n" * 9999,
        "author": 7,
        "licenseName": "CC_BY_SA",
        "allowedUserName": "Everyone",
        "commercialUssageName": "Allow",
    }
    about = load(file).about
    assert len(about["name"]) < 500 and "\n" not in about["name"]
    assert [line.partition(": ")[2] for line in credit_lines(about)] == [
        "not given",
        "CC BY-SA",
        "anyone",
        "allowed",
    ]


def test_an_old_files_gravity_is_in_unitys_axes():
    file = humanoid(0)
    (hair,) = file.json["extensions"]["VRM"]["secondaryAnimation"]["boneGroups"]
    hair["gravityDir"] = {"x": 0, "y": 0, "z": 1}  # the way that it faces
    assert load(file).joints[0].gravity[2] > 0
