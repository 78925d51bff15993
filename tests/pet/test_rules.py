"""When a script's rules fire, on a simulated clock. Each marks its firing with a sound."""

import json
import math
import re
import tomllib
from itertools import groupby
from pathlib import Path

import pytest
from support.pet import configure
from support.scripts import rules
from support.world import World

from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.body import moves
from pomelo_assistant.pet.conduct.callers import AGENT, GRACE_SECONDS, Caller
from pomelo_assistant.pet.conduct.modes import Claim
from pomelo_assistant.scripts.service import DEFAULT

DOCUMENT = Path(__file__).parents[3] / "shared/design/companion.zh-CN.txt"
MARK = "sound: done"


@pytest.fixture
def world():
    configure(assistant_wander=0)
    return World()


def fired_at(world):
    return [when for _sound, when in world.sounds]


def test_a_rule_fires_as_its_condition_becomes_true_and_then_cools_down(world):
    world.follow({"rules": [{"if": "partner_idle", "then": MARK, "cooldown_seconds": 100}]})
    for active, seconds in [(1, 10), (0, 20), (1, 10), (0, 200), (1, 10), (0, 500)]:
        world.sense(partner_active=bool(active))
        world.moments(seconds)
    assert fired_at(world) == [10, 250]


def test_idle_counts_from_the_user_s_last_dealing_with_the_pet(world):
    world.follow(rules(("idle > 1h", MARK)))
    world.moments(3000)
    world.behaviour.hold(True)
    world.behaviour.hold(False)
    world.moments(4000)
    world.behaviour.attend("listening")
    world.moments(4000)
    world.behaviour.attend("off")
    world.moments(4000)
    assert fired_at(world) == [3000 + 3601, 11000 + 3601]


def test_the_clock_wakes_it_on_time_and_seldom(world, monkeypatch):
    world.set_wall_clock(monkeypatch, "2027-01-01 17:00")  # a Friday
    world.behaviour.modes.claim("test", Claim(0, "sleep"))  # so that nothing else wakes it
    world.follow(
        rules(
            ("time_of_day 'evening'", f"still, {MARK}"),
            ("time >= 6:30 AND day_is 'sunday'", f"still, {MARK}"),
        )
    )
    wakings = len(world.moments(48 * 3600))
    assert [when / 3600 for when in fired_at(world)] == [1, 25, 37.5]
    assert wakings < 48 * 3600 / 250


def test_keyboard_idleness_is_read_only_when_it_could_matter(world):
    world.follow(rules(("idle_seconds >= 200", MARK)))
    world.moments(1000)
    assert world.watched == [] and world.reads["idle_seconds"] < 10
    world.idle = 200
    world.moments(300)
    assert len(world.sounds) == 1


def test_saving_again_fires_only_the_new_rules(world):
    world.follow(rules(("partner_active", "sound: lift"), ("NOT locked", "still")))
    world.moments(100)
    world.follow(rules(("NOT locked", "sound: drop"), ("partner_active", "sound: lift")))
    assert world.sounds == [("lift", 0), ("drop", 100)]
    assert world.behaviour.modes.now == Claim()


def test_a_mode_follows_its_condition_and_hushes_other_rules(world):
    world.follow(rules(("window_is 'meeting'", "quiet_mode"), ("partner_idle", MARK)))
    for _again in range(2):
        world.sense(active_window="meeting", partner_active=False)
        assert world.behaviour.modes.mode == "quiet"
        world.moments(5)
        world.sense(active_window="code")
        assert world.behaviour.modes.mode == "active"
    assert fired_at(world) == [5]


def test_a_mode_set_by_an_event_ends_by_itself(world):
    world.follow(rules(("drag", "away_mode")))
    world.sense(drag={"target": "ear"})
    assert [world.moments(s) and world.behaviour.modes.mode for s in (590, 20)] == [
        "away",
        "active",
    ]


def test_rules_take_the_body_in_turn(world):
    world.follow(rules(("partner_active", f"wait(3), {MARK}"), ("NOT locked", f"wait(4), {MARK}")))
    world.moments(20)
    assert fired_at(world) == [3, 7]


def test_a_click_s_face_shows_beside_the_bubble_and_its_other_steps_wait(world):
    world.follow(rules(("click_on_head", "expression: happy"), ("click", MARK), ("hover", MARK)))
    world.sense(click={"target": "body"})
    assert (world.body.look.pose.expression, fired_at(world)) == ("neutral", [0])
    world.behaviour.attend("listening")
    world.moments(10)
    world.sense(click={"target": "head"})
    assert world.body.look.pose.expression == "happy"
    world.behaviour.attend("thinking")
    assert world.body.look.pose.expression == "thinking"
    world.moments(10)
    world.behaviour.attend("off")
    world.moments(1)
    assert fired_at(world) == [0, 20]


def test_a_waiting_rule_is_dropped_when_its_condition_ends(world):
    world.follow(rules(("partner_idle", MARK)))
    world.behaviour.attend("listening")
    world.sense(partner_active=False)
    world.sense(partner_active=True)
    world.behaviour.attend("off")
    world.moments(10)
    assert world.sounds == []


@pytest.mark.parametrize("wish", [Claim(AGENT, "quiet"), Claim(AGENT, idle_behavior="still")])
def test_the_script_waits_for_an_agent_s_mode_and_carries_on_when_it_goes(world, wish):
    world.follow(rules(("partner_idle", f"active_mode, walk_to: top_left, {MARK}")))
    world.behaviour.modes.claim("agent", wish)
    world.sense(partner_active=False)
    world.moments(100)
    assert world.body.position == (900, 900)
    world.behaviour.outlive("agent")
    world.moments(30)
    assert world.body.position == world.body.field.feet[:2] and world.sounds


def test_a_departed_agent_s_long_animation_plays_on_but_gives_way(world):
    world.follow(rules(("partner_idle", f"{MARK}, wave")))
    world.behaviour.do(moves.perform(world.body, moves.acting("dance"), 3600), Caller(AGENT, "one"))
    world.behaviour.outlive("another")
    world.sense(partner_active=False)
    assert set(world.seconds_in(100)) == {"dance"}
    world.behaviour.outlive("one")
    assert "wave" in world.seconds_in(10)
    assert fired_at(world) == [100 + GRACE_SECONDS]


def test_it_steps_aside_for_a_window_that_it_avoids():
    world = World().follow({"window_preferences": {"avoid": ["game"]}})
    world.sense(active_window="game")
    world.moments(10)
    assert {position for _, position, _ in world.moments(300)} == {
        (world.body.field.feet.left, 900)
    }


def test_with_walking_off_the_default_script_never_moves_it(world):
    world.follow(tomllib.loads(DEFAULT.read_text()))
    place = world.body.position
    for category in ("code", "meeting", "browser"):
        world.sense(active_window=category)
        assert {position for _, position, _ in world.moments(250)} == {place}
        assert (world.behaviour.modes.mode == "quiet") == (category == "meeting")


@pytest.mark.skipif(not DOCUMENT.exists(), reason="needs the companion document")
def test_the_companion_document_s_example(world, monkeypatch):
    example = re.search(r'^\{\n  "version".*?^\}', DOCUMENT.read_text(), re.S | re.M)[0]
    bubbles = []
    world.overlays = world.remarks = world
    world.add = lambda text, *_rest: bubbles.append(text)
    world.set_wall_clock(monkeypatch, "2027-01-04 16:00")
    world.pointer_at = Point(300, 400)
    world.follow(json.loads(example))
    world.moments(3590)
    assert (world.body.pose.animation, bubbles) == ("sit", [])
    world.moments(30)
    assert math.dist(world.body.position, world.pointer_at) < 200 and bubbles == ["在忙什么呢"]
    world.sense(active_window="会议")
    world.moments(10)
    assert (world.body.position.x, world.behaviour.modes.mode) == (81, "quiet")
    world.sense(click={"target": "head"})
    assert world.body.look.pose.expression == "happy"
    world.sense(active_window="code", partner_active=False)
    world.moments(3500)
    assert world.body.look.pose.expression == "neutral"
    world.moments(100)
    assert world.behaviour.modes.now.idle_behavior == "sit_on_window"
    assert world.body.look.pose.expression == "sleepy"


def test_media_and_notifications(world):
    world.follow(rules(("media_playing", "sound: lift"), ("notification", "sound: drop")))
    world.sense(media={"status": "paused"}, notification=None)
    assert world.sounds == []
    world.sense(media={"status": "playing"}, notification={"app": "Mail", "summary": "Hello"})
    assert world.sounds == [("lift", 0), ("drop", 0)]


def test_steps_are_taken_in_order(world):
    world.surroundings, world.pointer_at = world, Point(0, 1000)
    steps = "look_at_pointer(60), stretch, go_home, animation: think"
    moments = world.follow(rules(("partner_active", steps))).moments(30)
    animations = [name for name, _ in groupby(look.pose.animation for look, *_ in moments)]
    assert animations == ["stretch", "walk", "think", "idle"]
    assert world.body.position == world.body.field.feet[2:] and world.body.look.pose.look_x == -1
