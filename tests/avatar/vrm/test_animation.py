from pathlib import Path

import numpy as np
import pytest
from support.vrm_files import animate, animation, humanoid
from support.vrm_loaded import refusal
from support.vrm_shapes import NODES

from pomelo_assistant.avatar.vrm.animation import read_clip

SAMPLES = Path(__file__).parents[4] / "shared/avatars"
SMILE, EYES = len(NODES), len(NODES) + 1


def read(file):
    return read_clip(bytes(file))


def table(clip):
    return np.frombuffer(clip.rows, "f4").reshape(
        -1, 5 + 4 * len(clip.bones) + len(clip.expressions)
    )


def test_turns_are_freed_of_rest_rotations_and_the_hips_of_their_height():
    clip = read(animation(seconds=2))
    assert clip[:3] == (2, ["leftUpperArm"], ["happy"])
    assert len(table(clip)) == 41
    half_angle = np.radians(60 / 4) / 2
    turn = 0, 0, np.sin(half_angle), np.cos(half_angle)
    assert table(clip)[10] == pytest.approx([0, -0.025, 0, 0, 0, *turn, 0.25], abs=1e-6)


def test_the_hips_at_their_rest_rotation_are_not_turned():
    file = animation()
    animate(file, NODES["hips"], "rotation", {0: file.json["nodes"][0]["rotation"]})
    clip = read(file)
    assert clip.bones[0] == "hips"
    assert np.allclose(table(clip)[:, 5:9], (0, 0, 0, 1), atol=1e-6)


@pytest.mark.parametrize(
    ("interpolation", "keys", "expected"),
    [
        ("STEP", {0: 0, 1: 0.5, 2: 1}, [0, 0, 0.5, 0.5, 1]),
        ("LINEAR", {1: 0.5, 1.5: 3}, [0.5, 0.5, 0.5, 1, 1]),
        ("CUBICSPLINE", {0: (9, 0, 0), 2: (1, 1, 9)}, [0, 1 / 16, 1 / 4, 9 / 16, 1]),
    ],
)
def test_interpolation(interpolation, keys, expected):
    file = animation()
    as_x = {time: np.outer(value, (1, 0, 0)) for time, value in keys.items()}
    animate(file, SMILE, "translation", as_x, interpolation)
    assert table(read(file))[::10, -1] == pytest.approx(expected)


def test_gaze_takes_the_short_way_round():
    file = animation()
    left = -np.array([0, np.sin(np.radians(20)), 0, np.cos(np.radians(20))])
    up = -np.sin(np.radians(5)), 0, 0, np.cos(np.radians(5))
    animate(file, EYES, "rotation", {0: (0, 0, 0, 1), 1: left, 2: up})
    assert np.allclose(table(read(file))[[10, 20, 40], 3:5], [(20, 0), (40, 0), (0, 10)], atol=1e-3)


def test_a_single_pose_is_held():
    clip = read(animation(seconds=0))
    assert clip.seconds == 1 and (table(clip) == table(clip)[0]).all()


def test_refusals():
    assert "isn't a VRM animation" in refusal(humanoid(), read)
    assert "more than 600 seconds" in refusal(animation(seconds=1e9), read)
    assert "samplers[0].input" in refusal(animation(seconds=-1), read)
    file = animation()
    file.json["animations"][0]["channels"] = []
    assert "Nothing in it moves" in refusal(file, read)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.vrma")), ids=str)
def test_other_peoples_animations(path):
    clip = read(path.read_bytes())
    turns = table(clip)[:, 5 : 5 + 4 * len(clip.bones)].reshape(-1, 4)
    assert 2 < clip.seconds < 5 and np.allclose(np.linalg.norm(turns, axis=1), 1)
    assert abs(table(clip)[:, :3]).max() < 1.5
