"""The behaviour on a simulated clock, where hours take a moment."""

import math
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.avatar.poses import STRIDE, Pose
from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.monitors import Monitor
from pomelo_assistant.pet import moves
from pomelo_assistant.pet.behaviour import SLEEP_AFTER, Behaviour
from pomelo_assistant.pet.body import Body
from pomelo_assistant.pet.clock import Clock
from pomelo_assistant.pet.ground import Ground

REACH = Rect(-81, -177, 82, 12)
AREAS = [Rect(0, 30, 1920, 1080), Rect(1920, -400, 3000, 1520)]


class World:
    def __init__(self, seed=1):
        self.pointer_at, self.idle, self.windows = Point(-999, -999), 0, []
        self.clock = Clock()
        ground = Ground([Monitor(area, area) for area in AREAS], 130, REACH)
        self.body = Body(self.clock, ground, Point(900, 900))
        self.behaviour = Behaviour(self.body, self, self.clock, Random(seed))
        self.behaviour.resume()

    def pointer(self):
        return self.pointer_at

    def idle_seconds(self):
        return self.idle

    def covered(self):
        return self.windows

    def moments(self, seconds):
        """Each look and place in turn, with how long it lasts."""
        end, found = self.clock.now + seconds, []
        while self.clock.next_due is not None and self.clock.next_due < end:
            found.append((self.body.look, self.body.position, self.clock.next_due - self.clock.now))
            self.clock.advance(self.clock.next_due)
        return found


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


def test_it_sleeps_without_a_frame_while_the_user_is_away():
    world = World()
    world.idle = SLEEP_AFTER + 1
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
