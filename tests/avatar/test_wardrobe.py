"""The real pet, changing bodies."""

import pytest
from support import vrm_files
from support.pet import configure, place_of
from support.processes import wait_for

from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.puppet import Puppet
from pomelo_assistant.avatar.skins import make_skin
from pomelo_assistant.avatar.vrm import library
from pomelo_assistant.avatar.vrm.avatar import read_avatar
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.body import FRAME, Look
from pomelo_assistant.pet.clock import Clock
from pomelo_assistant.pet.drawing.swinging import LOOSE_FRAMES, Swinging
from pomelo_assistant.pet.drawing.view import View


def shown_width(pet):
    boxes = pet.window.shape_get_rectangles(0).rectangles
    return max(box.x + box.width for box in boxes) - min(box.x for box in boxes)


def test_an_avatar_applies_at_once_and_a_bad_one_changes_nothing(pet, home):
    girl, cut = home / "小柚.vrm", home / "cut.vrm"
    vrm_files.humanoid().save(girl)
    cut.write_bytes(girl.read_bytes()[:5000])
    assert shown_width(pet) > 90
    configure(assistant_avatar=girl)
    wait_for(lambda: pet.state["avatar"] == str(girl) and shown_width(pet) < 80)

    configure(assistant_avatar=cut)
    wait_for(lambda: pet.state["avatar_problem"])
    assert "cut.vrm" in pet.state["avatar_problem"]
    assert pet.state["avatar"] == str(girl) and shown_width(pet) < 80
    with open(f"/proc/{pet.process.pid}/maps") as maps:  # noqa: PTH123
        assert "numpy" not in maps.read()

    configure(assistant_avatar="")
    wait_for(lambda: shown_width(pet) > 90)
    assert (pet.state["avatar"], pet.state["avatar_problem"]) == ("", None)


def test_a_clip_can_be_played_while_its_file_is_there(pet):
    def plays():
        return pet.act("play_animation", animation="raise")["ok"]

    assert not plays()
    vrm_files.animation(seconds=60).save(clip := library.folder() / "Raise.vrma")
    wait_for(plays)
    wait_for(lambda: pet.state["animation"] == "raise")
    clip.unlink()
    wait_for(lambda: not plays())


@pytest.fixture
def puppet():
    return Puppet(read_avatar(bytes(vrm_files.humanoid()), 130))


def test_springs_swing_only_while_dragged_and_just_after(puppet):
    swinging = Swinging(puppet, clock := Clock())

    def frames(animation, places):
        for x in places:
            clock.advance(clock.now + FRAME * 1.001)
            yield swinging.turns(Look(Pose(animation), 130, None, 1), Point(x, 500))

    assert not any(frames("walk", range(30)))
    dragged = list(frames("dragged", range(0, 200, 5)))
    assert all(dragged) and dragged[-1] != puppet.settled(Pose("dragged"))
    dropped = list(frames("idle", [200] * 30))
    assert sum(map(bool, dropped)) == LOOSE_FRAMES
    assert len(set(filter(None, dropped))) < LOOSE_FRAMES  # The last few need no new picture.
    assert clock.next_due is None


def test_a_walk_is_painted_once_and_the_window_drops_for_hanging_legs(bare_screen, puppet):
    view = View(bare_screen, make_skin(0, False, ""), 130)
    view.wear(puppet, Swinging(puppet, Clock()))
    for step in range(60):
        view.show(Look(Pose("walk", step % 20 / 20, 70), 130, None, 1), Point(300 + step, 400))
    assert view.frames_painted == 20
    standing = place_of(bare_screen, view.window.window)
    view.show(Look(Pose("perch"), 130, None, 1), Point(359, 400))
    assert place_of(bare_screen, view.window.window).bottom > standing.bottom + 50
