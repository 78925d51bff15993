import subprocess
import sys

import pytest

from pomelo_assistant import places
from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.failure import Failure


def cached():
    (path,) = places.cache().glob("*.figure")
    return path


def test_the_robot_is_built_once(monkeypatch):
    built = load_robot()
    assert 3500 < sum(surface.triangles for surface in built.surfaces) < 3900
    monkeypatch.setattr(sys, "executable", "/bin/false")
    assert load_robot().vertices == built.vertices
    cached().unlink()
    with pytest.raises(Failure, match="3D model"):
        load_robot()


@pytest.mark.parametrize(
    "damage",
    [lambda good: b"", lambda good: good[:9], lambda good: good[:999] + b"\x55" + good[1000:]],
    ids=["empty", "cut", "altered"],
)
def test_a_damaged_cache_is_rebuilt(damage):
    load_robot()
    good = cached().read_bytes()
    cached().write_bytes(damage(good))
    load_robot()
    assert cached().read_bytes() == good


def test_an_older_robot_is_cleared_away():
    places.cache().mkdir(parents=True)
    (places.cache() / "robot0-old.figure").touch()
    load_robot()
    assert cached().stat().st_size


def test_it_works_where_no_cache_can_be_written(home):
    (home / ".cache").write_text("a file, not a folder")
    assert load_robot().surfaces


def test_the_first_frame_needs_nothing_heavy_in_the_process():
    script = """
import sys
import pomelo_assistant.pet.drawing.view, pomelo_assistant.pet.drawing.wardrobe
from pomelo_assistant.avatar import figure, painter, poses, skins
painter.Painter(figure.load_robot()).paint(poses.Pose(), skins.chosen_skin(False, ""), 130)
sys.exit(bool({"numpy", "inspect", "pomelo_assistant.avatar.puppet"} & sys.modules.keys()))
"""
    subprocess.run([sys.executable, "-c", script], check=True)
