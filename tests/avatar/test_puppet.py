"""Avatars in every pose: a generated one, and other people's where they are at hand."""

import itertools
import struct
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from support import vrm_files
from support.squares import motion

from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar.character import Character, Expression, Gaze, Joint
from pomelo_assistant.avatar.clip import Clip
from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Painter
from pomelo_assistant.avatar.physique import ROBOT
from pomelo_assistant.avatar.poses import ANIMATIONS, EXPRESSIONS, Acting, Pose
from pomelo_assistant.avatar.puppet import Puppet
from pomelo_assistant.avatar.puppet.expressions import Face, resolved
from pomelo_assistant.avatar.retarget import as_animation
from pomelo_assistant.avatar.skins import make_skin
from pomelo_assistant.avatar.stances import Move
from pomelo_assistant.avatar.vrm.avatar import read_avatar

SAMPLES = Path(__file__).parents[3] / "shared/avatars"
SKIN = make_skin(0, False, "")
FIGURES = ["", "Godette_vrm_v4", "CoolBanana", "human_male"]


@cache
def character(sample=""):
    if not sample:
        return Character.unpack(read_avatar(bytes(vrm_files.humanoid()), 130).pack())
    if not SAMPLES.exists():
        pytest.skip("no sample avatars")
    return read_avatar((SAMPLES / f"{sample}.vrm").read_bytes(), 130)


def channels(frame):
    return np.frombuffer(frame.pixels, "u1").reshape(frame.height, frame.width, 4).astype(int)


def joints(puppet, bones, *posed):
    """Where each humanoid bone's pivot has gone."""
    places, found = [], {}
    motions = np.frombuffer(puppet.motions(*posed)[0], "f4").reshape(-1, 10)
    for bone, given in zip(bones, motions, strict=True):
        x, y, z, w = given[:4]
        cross, local = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]]), np.eye(4)
        local[:3, :3] += 2 * w * cross + 2 * cross @ cross
        local[:3, 3] = bone.pivot + given[4:7] - local[:3, :3] @ bone.pivot
        places.append(places[bone.parent] @ local if bone.parent >= 0 else local)
        found[bone.name] = (places[-1] @ (*bone.pivot, 1))[:3]
    return found


@pytest.mark.parametrize("sample", FIGURES)
def test_every_pose_is_its_own_whole_in_the_frame_and_no_t_pose(sample):
    puppet, bones = Puppet(character(sample)), character(sample).bones
    assert len({puppet.paint(Pose(name, 0.3), SKIN, 130).pixels for name in ANIMATIONS}) == len(
        ANIMATIONS
    )
    for (name, animation), step in itertools.product(ANIMATIONS.items(), range(10)):
        pose = animation.portrait._replace(phase=step / 10)
        frame = puppet.paint(pose, SKIN, 130)
        x, y, width, height = frame.bounds
        assert min(x, y, frame.width - x - width, frame.height - y - height) > 0, pose
        at = joints(puppet, bones, pose)
        arm = at["leftHand"] - at["leftUpperArm"]
        assert arm[0] < 0.9 * sum(
            np.linalg.norm(at[f"left{a}"] - at[f"left{b}"])
            for a, b in (("Hand", "LowerArm"), ("LowerArm", "UpperArm"))
        ), (name, step)


@pytest.mark.parametrize("sample", FIGURES)
def test_a_planted_foot_neither_slides_nor_sinks_and_knees_bend_forward(sample):
    puppet, bones = Puppet(character(sample)), character(sample).bones
    body, standing = puppet.physique, joints(puppet, bones, Pose())
    for phase in np.linspace(0, 0.95, 20):
        at = joints(puppet, bones, Pose("walk", phase))
        hip, knee, ankle = (at[f"left{bone}"] for bone in ("UpperLeg", "LowerLeg", "Foot"))
        assert np.cross(knee - hip, ankle - knee)[0] > -1e-6
        assert ankle[1] > standing["leftFoot"][1] - 0.002
        if phase <= 0.5:
            ground = (0.25 - phase) * body.stride / body.scale
            assert ankle[1:] == pytest.approx(
                np.add(standing["leftFoot"][1:], (0, ground)), abs=0.003
            )


def test_on_an_edge_the_legs_hang_below_it():
    for painter, least in ((Puppet(character()), 35), (Painter(load_robot()), 5)):
        frame = painter.paint(Pose("perch"), SKIN, 130)
        assert least < frame.bounds[1] + frame.bounds[3] - frame.feet[1] < 2 * least + 5


def test_every_control_changes_the_face():
    poses = [Pose(expression=name) for name in EXPRESSIONS]
    poses += [Pose(**{name: 1}) for name in ("look_x", "look_y", "blink", "mouth")]
    assert len({Puppet(character()).paint(pose, SKIN, 130).pixels for pose in poses}) == len(poses)


def test_parts():
    frame = Puppet(character()).paint(Pose(), SKIN, 130)
    x, y = frame.feet
    assert (frame.part_at(x, y - 90), frame.part_at(x, y - 130)) == ("body", "head")
    assert "ear" in {frame.part_at(column, y - 130) for column in range(x)}


def test_hair_trails_in_the_walk_and_a_frame_owes_nothing_to_the_one_before():
    puppet, walking = Puppet(character()), Pose("walk", 0.25, 90)
    first = puppet.paint(walking, SKIN, 130)
    stiff = puppet.paint(walking, SKIN, 130, turns=puppet.springs.at_rest)
    assert (
        np.argmax(channels(first)[45:70, :, 3].any(0))
        < np.argmax(channels(stiff)[45:70, :, 3].any(0)) - 2
    )
    puppet.paint(Pose("dance", 0.4), SKIN, 130)
    assert puppet.paint(walking, SKIN, 130) == first


def test_the_springs_join_up_at_the_end_of_a_cycle():
    puppet = Puppet(character())
    turns = [np.frombuffer(puppet.settled(Pose("dance", n / 20)), "f4") for n in range(21)]
    *inner, seam = (abs(a - b).max() for a, b in itertools.pairwise(turns))
    assert 0 < seam < 1.2 * max(inner)


def weights(names, pose, **changes):
    face = Face(character()._replace(expressions=dict.fromkeys(names, Expression()), **changes))
    return face.weights(pose, {pose.expression: 1}, Acting())


@pytest.mark.parametrize(
    ("names", "pose", "shown"),
    [
        (["happy", "relaxed"], Pose(expression="happy"), {"happy": 1}),
        (["relaxed", "aa"], Pose(expression="happy"), {"relaxed": 1}),
        (["Surprised", "oh"], Pose(expression="surprised"), {"surprised": 1}),
        (["oh"], Pose(expression="surprised"), {"oh": 0.9}),
        (["blinkLeft", "blinkRight"], Pose(blink=1), {"blinkleft": 1, "blinkright": 1}),
        (["blink"], Pose(expression="sleepy", blink=1), {"blink": 1}),
        ([], Pose(expression="sad", mouth=1), {}),
    ],
)
def test_the_nearest_expression_stands_in(names, pose, shown):
    assert weights(names, pose) == shown


@pytest.mark.parametrize(
    ("happy", "blink", "shown"),
    [
        (Expression(), Expression(), {"happy": 0.25, "blink": 0.8}),
        (Expression(override_blink="blend"), Expression(), {"happy": 0.25, "blink": 0.6}),
        (Expression(override_blink="block"), Expression(), {"happy": 0.25}),
        (Expression(override_mouth="block"), Expression(binary=True), {"happy": 0.25, "blink": 1}),
        (Expression(override_blink="blend"), Expression(binary=True), {"happy": 0.25}),
        (Expression(binary=True, override_blink="block"), Expression(), {"blink": 0.8}),
        (Expression(), Expression(override_blink="block"), {"happy": 0.25, "blink": 0.8}),
    ],
)
def test_overrides(happy, blink, shown):
    asked = {"happy": 0.25, "blink": 0.8}
    assert resolved(asked, {"happy": happy, "blink": blink}) == pytest.approx(shown)


@pytest.mark.parametrize("rule", ["Overrides", "Overridden"])
def test_the_specifications_own_checks_never_show_red(rule, monkeypatch):
    puppet = Puppet(character(f"VRMC_vrm_expressions_isBinary_{rule}"))
    pictures = set()
    for pair in itertools.product((0, 0.3, 0.5, 0.7, 1), repeat=2):
        play(monkeypatch, [], ["happy", "blink"], [0] * 5 + list(pair))
        picture = channels(frame := puppet.paint(Pose("clip"), SKIN, 130))
        assert not ((picture[..., 2] > 150) & (picture[..., 1] < 90)).any(), pair
        pictures.add(frame.pixels)
    assert len(pictures) > 3


def test_an_expression_can_change_a_colour():
    blush = Expression(
        colours=[(n, "colour", (0, 0, 0, 1)) for n in range(len(character().paints))]
    )
    puppet = Puppet(character()._replace(expressions={"aa": blush}))
    light = [channels(puppet.paint(Pose(mouth=n), SKIN, 130))[..., :3].sum() for n in (0, 0.5, 1)]
    assert light[0] > light[1] > light[2]


def test_gaze_follows_its_ranges():
    gaze = Gaze("bone", inner=(35, 5), outer=(140, 20), down=(0, 8))
    eyes = Face(character()._replace(gaze=gaze)).eyes
    assert eyes(Pose(look_x=1), Acting()) == {"leftEye": Move(turn=10), "rightEye": Move(turn=5)}
    assert eyes(Pose(look_x=-1, look_y=-1), Acting())["leftEye"] == Move(nod=8, turn=-5)
    by_morphs = Gaze("expression", outer=(140, 1), up=(35, 1))
    names = ["lookLeft", "lookRight", "lookUp", "lookDown"]
    shown = weights(names, Pose(look_x=-1, look_y=1), gaze=by_morphs)
    assert shown == {"lookright": 0.5, "lookup": 1}


def play(monkeypatch, bones, expressions, *rows):
    clip = Clip(2, bones, expressions, np.array(rows, "f4").tobytes())
    monkeypatch.setitem(repertoire.clips, "clip", as_animation("clip", Clip.unpack(clip.pack())))


def test_a_clip_turns_bones_exactly_and_moves_the_hips_in_proportion(monkeypatch):
    puppet, half = Puppet(character()), 0.5**0.5
    random = np.random.default_rng(0).normal(size=(100, 4))
    for turn in [(half, 0, 0, half), (0.5, 0.5, -0.5, 0.5), (-0.5, 0.5, 0.5, 0.5), *random]:
        turn = turn / np.linalg.norm(turn)
        play(monkeypatch, ["spine"], [], [0, -0.1, 0, 0, 0, *turn])
        move = repertoire.stance_of(Pose("clip"), puppet.physique)["spine"]
        assert abs(np.dot(struct.unpack_from("4f", motion(move)), turn)) == pytest.approx(1)
    at = joints(puppet, character().bones, Pose("clip"))
    assert at["hips"][1] == pytest.approx(0.9 * puppet.physique.hips)


@pytest.mark.parametrize("shift", [(0, 99, 0), (0, -0.5, 0), (9, 0, 0), (-9, 0, 0)])
def test_the_frame_slides_after_a_clip_that_would_leave_it(monkeypatch, shift):
    def drawn(*hips):
        play(monkeypatch, ["leftUpperArm", "rightUpperArm"], [], [*hips, 0, 0, *[0, 0, 0, 1] * 2])
        frame = Puppet(character()).paint(Pose("clip"), SKIN, 130)
        x, y, width, height = frame.bounds
        assert min(x, y, frame.width - x - width, frame.height - y - height) > 0
        return np.array([x - frame.feet[0], frame.feet[1] - y])

    assert (np.sign(np.round((drawn(*shift) - drawn(0, 0, 0)) / 9)) == np.sign(shift[:2])).all()


def test_the_robot_plays_a_clip_with_the_bones_it_has(monkeypatch):
    nod = struct.unpack_from("4f", motion(Move(nod=20)))
    play(
        monkeypatch,
        ["chest", "upperChest", "neck"],
        [],
        [0] * 5 + [0, 0, 0, 1] * 3,
        [0] * 5 + [*nod] * 3,
    )
    assert repertoire.cycles()["clip"] == 2
    stance = repertoire.stance_of(Pose("clip", 0.5), ROBOT)
    assert (stance["spine"].nod, stance["head"].nod) == pytest.approx((20, 10), abs=0.01)
    assert stance["leftUpperArm"].tip < -30


@pytest.mark.parametrize(
    "changes",
    [
        {"bones": []},
        {"paints": []},
        {"textures": []},
        {"morphs": []},
        {"joints": [Joint(-1, (0, 0, 0), 1, 1, (0, 0, 0), 0)]},
        {"joints": [Joint(1, (0, 0, 1e39), 1, 1, (0, 0, 0), 0)]},
    ],
    ids=str,
)
def test_a_character_that_does_not_hold_together_is_refused_at_once(changes):
    with pytest.raises(ValueError):
        Puppet(character()._replace(**changes))
