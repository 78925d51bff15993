"""The behaviour on a simulated clock, where hours take a moment."""

import math
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.world import AREAS, REACH, World

from pomelo_assistant.avatar.poses import STRIDE, Pose
from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.pet.body import moves
from pomelo_assistant.pet.conduct.callers import AGENT, SCRIPT, Caller
from pomelo_assistant.pet.conduct.habits import MOODS, Habits
from pomelo_assistant.pet.conduct.modes import Claim


def test_it_wanders_within_its_monitor_and_walks_a_third_of_the_time():
    moments = World().moments(3600)
    seconds = Counter()
    for look, position, lasting in moments:
        seconds[look.pose.animation] += lasting
        assert AREAS[0].holds(Point(position.x + REACH.right, position.y + REACH.bottom))
        assert AREAS[0].holds(
            Point(position.x + REACH.left, position.y - 177 * look.size / 130 + 1)
        )
    assert 1 / 3 < seconds["walk"] / 3600 < 0.5
    assert {"idle", "sit", "stretch", "dance"} <= set(seconds)
    assert any(look.pose.blink for look, *_ in moments)


def test_every_change_of_pose_is_blended():
    looks = [look for look, *_ in World().moments(600)]
    changes = [
        after
        for before, after in pairwise(looks)
        if (before.pose.animation, before.pose.heading)
        != (after.pose.animation, after.pose.heading)
    ]
    assert len(changes) > 50
    assert all(look.blend < 0.5 and look.previous for look in changes)


@given(st.integers(100, 1800), st.integers(300, 1050))
def test_a_walk_arrives_and_the_feet_keep_pace_with_the_ground(x, y):
    body = World().body
    last, size = body.position, body.size
    for _frame in moves.walk(body, Point(x, y)):
        by_the_legs = (
            STRIDE * size / moves.frames_of("walk") * math.sin(math.radians(body.pose.heading))
        )
        assert body.position.x - last.x == pytest.approx(by_the_legs, abs=0.2)
        last, size = body.position, body.size
    assert body.position == (x, y)


def test_it_prefers_bare_desktop():
    world = World()
    world.windows = [Rect(0, 0, 1300, 1080)]
    moments = world.moments(1800)
    assert sum(lasting for _, position, lasting in moments if position.x > 1300) > 0.8 * 1800


def test_summoned_it_stops_faces_the_user_and_shows_each_stage():
    world = World()
    while world.body.pose.animation != "walk":
        world.moments(2)
    stopped_at = world.body.position
    poses = {}
    for attention in ("listening", "thinking", "speaking", "done"):
        world.behaviour.attend(attention)
        poses[attention] = [look.pose for look, *_ in world.moments(2.5)]
    assert world.body.position == stopped_at
    assert all(pose.heading == 0 and pose.glow == 1 for pose in poses["listening"])
    assert {pose.glow for pose in poses["thinking"]} == {0, 1}
    assert all(pose.look_y > 0 for pose in poses["thinking"])
    assert len({pose.mouth for pose in poses["speaking"]}) > 1
    assert poses["done"][-1].expression == "happy"


def test_it_watches_a_pointer_that_is_near():
    world = World()
    world.behaviour.attend("listening")
    world.pointer_at = Point(700, 700)
    world.moments(3)
    assert world.body.pose.look_x < 0 < world.body.pose.look_y


def test_beside_an_idle_mouse_it_wakes_only_to_blink_or_look():
    world = World()
    world.behaviour.attend("listening")
    world.moments(10)
    looks = [look for look, *_ in world.moments(600)]
    assert len(looks) > 100 and all(before != after for before, after in pairwise(looks))


def test_it_sleeps_without_a_frame_while_the_user_is_away():
    world = World()
    world.idle = Habits().sleep_after_idle_seconds + 1
    world.moments(30)
    assert {look.pose.animation for look in {look for look, *_ in world.moments(600)}} == {"sleep"}
    assert len({look for look, *_ in world.moments(600)}) == 1
    world.idle = 0
    assert "stretch" in {look.pose.animation for look, *_ in world.moments(5)}


def test_the_hand_comes_before_the_conversation():
    world = World()
    world.behaviour.hold(True)
    world.behaviour.attend("thinking")
    world.moments(1)
    assert world.body.pose.animation == "dragged"
    world.behaviour.hold(False)
    assert world.body.pose.animation == "think"


def test_paused_it_never_wakes():
    world = World()
    world.body.become(Pose("wave"))
    world.behaviour.pause(True)
    world.moments(1)
    assert world.clock.next_due is None


@given(st.integers(100, 2900), st.integers(300, 1050), st.integers(1, 5000))
def test_a_glide_arrives_on_time_on_any_monitor(x, y, milliseconds):
    body = World().body
    target = body.ground.field_at(Point(x, y)).feet.nearest(Point(x, y))
    start, seconds = body.position, sum(moves.glide(body, target, milliseconds / 1000, "neutral"))
    assert body.position == pytest.approx(target)
    assert start == target or -1e-6 <= seconds - milliseconds / 1000 <= moves.FRAME + 1e-6


def test_a_face_and_a_gaze_are_laid_over_a_walk():
    world = World()
    world.behaviour.do(moves.walk(world.body, Point(1800, 900)))
    world.behaviour.face.express(Caller(AGENT), "sad", 2)
    world.behaviour.gaze.look(Caller(AGENT), lambda: Point(0, 0), 4)
    poses = [world.moments(seconds) and world.body.look.pose for seconds in (1, 2, 2)]
    assert [(p.animation, p.expression, p.look_x < 0) for p in poses] == [
        ("walk", "sad", True),
        ("walk", "neutral", True),
        ("walk", "neutral", False),
    ]


def test_every_mood_looks_different():
    def impression(mood):
        poses = [look.pose for look, *_ in World().follow({"mood": mood}).moments(15)]
        phases = [pose.phase for pose in poses if pose.animation == "walk"]
        return poses[0].animation, poses[0].expression, phases[1] - phases[0]

    assert len({impression(mood) for mood in MOODS}) == len(MOODS)


def test_walk_frequency():
    scripts = [{"idle_behavior": {"walk_frequency": f}} for f in ("never", "low", "medium", "high")]
    walked = [World().follow(script).seconds_in(1200)["walk"] for script in scripts]
    assert walked[0] == 0 and all(1.3 * less < more for less, more in pairwise(walked))


def test_it_keeps_returning_to_its_default_position():
    world = World().follow({"idle_behavior": {"default_position": "top_left"}})
    home = world.body.field.feet[:2]
    at_home = [position == home for _look, position, _lasting in world.moments(1200)]
    assert sum(now and not before for before, now in pairwise(at_home)) > 5


@pytest.mark.parametrize(("after", "sleeps"), [(20, True), (40, False), (0, False)])
def test_sleep_after_idle_seconds(after, sleeps):
    world = World().follow({"idle_behavior": {"sleep_after_idle_seconds": after}})
    world.idle = 30
    assert ("sleep" in world.seconds_in(60)) == sleeps


@pytest.mark.parametrize(
    ("claim", "animations"),
    [
        (Claim(AGENT, "quiet"), {"idle"}),
        (Claim(AGENT, "sleep"), {"sleep"}),
        (Claim(AGENT, idle_behavior="still"), {"idle"}),
        (Claim(AGENT, idle_behavior="sit_on_window"), {"sit"}),
    ],
)
def test_a_mode_holds_until_it_is_withdrawn(claim, animations):
    world = World()
    world.behaviour.modes.claim("agent", claim)
    assert set(world.seconds_in(600)) <= animations and world.body.pose.animation in animations
    world.behaviour.modes.withdraw("agent")
    assert "walk" in world.seconds_in(20)


def test_each_of_mode_and_idle_behaviour_goes_to_the_latest_of_the_highest_rank():
    world = World()
    modes = world.behaviour.modes
    modes.claim("first", Claim(AGENT, "quiet"))
    modes.claim("second", Claim(AGENT, "sleep"), seconds=10)
    modes.claim("rule", Claim(SCRIPT, "away", "still"))
    assert modes.now[1:3] == ("sleep", "still")
    world.moments(11)
    assert modes.mode == "quiet"
    modes.withdraw("first")
    assert modes.mode == "away"


def test_no_other_rule_sends_it_climbing_while_it_is_quiet():
    modes = World().behaviour.modes
    modes.claim("meeting", Claim(SCRIPT, "quiet"))
    modes.claim("evening", Claim(SCRIPT, idle_behavior="sit_on_window"))
    assert modes.now.idle_behavior == ""
    modes.claim("agent", Claim(AGENT, idle_behavior="sit_on_window"))
    assert modes.now[1:3] == ("quiet", "sit_on_window")
