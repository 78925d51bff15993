"""Constraints and springs, on skeletons of a few bones."""

import math
import struct

import numpy as np
import pytest
from support.squares import STILL, motion

from pomelo_assistant.avatar._rasterizer import Rig, mix_turns
from pomelo_assistant.avatar.figure import Bone, pack_bones
from pomelo_assistant.avatar.puppet.springs import KINDS, NO_TURN
from pomelo_assistant.avatar.stances import Move

BONES = pack_bones([Bone("", -1, (0, 0, 0)), Bone("", 0, (0, 1, 0)), Bone("", 0, (1, 1, 0))])
DOWN = (0, -1, 0)


def turned(turn, vector):
    axis, w = np.array(turn[:3]), turn[3]
    return vector + 2 * np.cross(axis, np.cross(axis, vector) + w * np.array(vector))


def constrained(kind, source, weight=1, axis=(1, 0, 0), frame=(0, 0, 0, 1), root=STILL):
    """Where the three axes of bone 1 go, when it follows bone 2."""
    rule = struct.pack("3I8f", 1, 2, KINDS.index(kind), weight, *axis, *frame)
    motions = Rig(BONES, rule, b"", b"", b"").finish(root + STILL + motion(source), b"")
    return np.array([turned(struct.unpack_from("4f", motions, 40), axis) for axis in np.eye(3)])


def like(move):
    turn = struct.unpack_from("4f", motion(move))
    return pytest.approx(np.array([turned(turn, axis) for axis in np.eye(3)]), abs=1e-4)


def test_a_rotation_constraint_copies_a_share_of_the_turn_in_its_own_frame():
    assert constrained("rotation", Move(nod=80), 0.25) == like(Move(nod=20))
    quarter = struct.unpack_from("4f", motion(Move(tip=90)))
    assert constrained("rotation", Move(nod=80), frame=quarter) == like(Move(turn=80))


def test_a_roll_constraint_takes_only_the_twist():
    assert constrained("roll", Move(roll=60, tip=40), 0.5) == like(Move(roll=30))


def test_an_aim_constraint_points_at_its_source_however_the_parent_turns():
    for root in (STILL, motion(Move(turn=70, x=3))):
        assert constrained("aim", Move(y=1), root=root) == like(Move(tip=45))
    assert constrained("aim", Move(), axis=(-1, 0, 0))[0] == pytest.approx((-1, 0, 0), abs=1e-4)


def pendulum(tail=(0, 0.5, 0), gravity=(0, 0, 0), stiffness=1, centre=-1, collider=b""):
    """It hangs from bone 1."""
    touches = bytes(4 * bool(collider))
    joint = struct.pack("2Ii9f", 1, bool(collider), centre, *tail, *gravity, stiffness, 0.2, 0.05)
    rig = Rig(BONES, b"", joint, collider, touches)
    rig.start(STILL * 3, NO_TURN, 0)

    def swing(steps=60, travel=(0, 0, 0), root=STILL):
        turn = struct.unpack("4f", rig.swing(root + STILL * 2, 0, *travel, steps))
        return turned(turn, np.subtract(tail, (0, 1, 0))) + np.array((0, 1, 0))

    return swing


def test_a_spring_trails_behind_and_comes_back():
    swing = pendulum()
    assert swing(3, travel=(0.1, 0, 0))[0] < -0.05
    assert [swing() for _ in range(3)][-1] == pytest.approx((0, 0.5, 0), abs=1e-3)


def test_a_spring_feels_nothing_of_what_its_centre_does():
    moved = {"steps": 3, "travel": (0.1, 0, 0), "root": motion(Move(z=0.2))}
    assert pendulum(centre=0)(**moved) == pytest.approx((0, 0.5, 0), abs=1e-4)
    assert pendulum()(**moved)[2] < -0.1


def test_stiffness_and_gravity_come_to_a_balance():
    swing = pendulum(tail=(0.5, 1, 0), gravity=DOWN)
    assert [swing() for _ in range(3)][-1] == pytest.approx((0.354, 0.646, 0), abs=0.01)


@pytest.mark.parametrize("reach", [0, 1], ids=["sphere", "capsule"])
def test_a_collider_holds_a_tail_off(reach):
    collider = struct.pack("I7f", 0, 0, 0.5, -reach, 0, 0.5, reach, 0.2)
    swing = pendulum(tail=(0.5, 1, 0), gravity=DOWN, stiffness=0, collider=collider)
    assert math.dist([swing() for _ in range(3)][-1], (0, 0.5, 0)) == pytest.approx(0.25, abs=0.01)


def test_a_tail_lies_on_the_ground():
    swing = pendulum(tail=(1.25, 1, 0), gravity=DOWN, stiffness=0)
    assert [swing() for _ in range(4)][-1] == pytest.approx((0.75, 0, 0), abs=0.01)


def test_turns_mix_the_shorter_way():
    a, b = (motion(Move(turn=degrees))[:16] for degrees in (170, -150))
    halfway = turned(struct.unpack("4f", mix_turns(a, b, 0.25)), (0, 0, 1))
    assert halfway == pytest.approx((0, 0, -1), abs=1e-4)


def joint(bone=1, touches=0, centre=-1, number=0):
    return struct.pack("2Ii9f", bone, touches, centre, *[number] * 9)


@pytest.mark.parametrize(
    "arrays",
    [
        {"constraints": struct.pack("3I8f", 1, 3, 0, *[0] * 8)},
        {"constraints": struct.pack("3I8f", 1, 2, 3, *[0] * 8)},
        {"joints": joint(bone=3)},
        {"joints": joint(centre=3)},
        {"joints": joint(number=math.nan)},
        {"joints": joint(2) + joint(1)},
        {"joints": joint(touches=1)},
        {"joints": joint(touches=1), "touches": bytes(4)},
        {"colliders": struct.pack("I7f", 3, *[0] * 7)},
    ],
)
def test_a_bad_rig_is_refused(arrays):
    with pytest.raises(ValueError):
        Rig(BONES, **dict.fromkeys(("constraints", "joints", "colliders", "touches"), b"") | arrays)


def test_it_swings_only_once_started():
    with pytest.raises(ValueError, match="start"):
        Rig(BONES, b"", joint(), b"", b"").swing(STILL * 3, 0, 0, 0, 0, 1)


def test_a_mix_that_has_all_but_arrived_is_its_goal():
    start, goal = struct.pack("4f", 0.6, 0, 0, 0.8), struct.pack("4f", 0, 0, 0, 1)
    assert mix_turns(start, goal, 0.999) == goal != mix_turns(start, goal, 0.98)
