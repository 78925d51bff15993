import os
import time
from datetime import datetime, timedelta

import pytest
from support.services import do

from pomelo_assistant import reminders


def texts():
    return [reminder.text for reminder in reminders.pending()]


def test_the_reply_says_whether_it_will_fire():
    assert "won't fire" in do("remind", seconds=600, text="tea").reply
    assert "isn't now" in do("list_reminders").reply
    clock = reminders.hold_clock()
    assert "I'll remind you" in do("remind", seconds=60).reply
    os.close(clock)
    assert reminders.pending()[1].due == pytest.approx(time.time() + 600, abs=30)


def test_clock_times():
    soon = (datetime.now() + timedelta(days=1)).replace(hour=6, minute=30, second=0, microsecond=0)
    assert "tomorrow at 06:30" in do("remind", at=f"{soon:%Y-%m-%dT%H:%M}").reply
    assert reminders.pending()[0].due == soon.timestamp()
    assert do("remind", at="0:00", text="midnight").ok
    assert reminders.pending()[0].due == soon.replace(hour=0, minute=0).timestamp()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({}, "either"),
        ({"seconds": 5, "at": "15:00"}, "either"),
        ({"seconds": 0}, "from 1"),
        ({"at": "2001-01-01T10:00"}, "passed"),
        ({"at": "9000-01-01T10:00"}, "366 days"),
        ({"at": "2030-01-01"}, "can't read"),
        ({"at": "25:00"}, "can't read"),
        ({"at": "3:00 pm"}, "can't read"),
        ({"seconds": 5, "text": "x" * 501}, "500"),
    ],
)
def test_refusals(args, cause):
    result = do("remind", **args)
    assert (result.ok, cause in result.reply, texts()) == (False, True, [])


@pytest.mark.parametrize(
    ("which", "left"),
    [
        ("２", ["team meeting", "下午開會"]),
        ("Tea", ["team meeting", "下午開會"]),
        ("开会", ["team meeting", "make tea"]),
        ("all", []),
        ("0", ["team meeting", "make tea", "下午開會"]),
        ("4", ["team meeting", "make tea", "下午開會"]),
    ],
)
def test_cancelling(which, left):
    for hours, text in ((3, "下午開會"), (1, "team meeting"), (2, "make tea")):
        do("remind", seconds=hours * 3600, text=text)
    assert do("list_reminders").reply.splitlines()[2].endswith("“make tea”")
    assert do("cancel_reminder", which=which).ok == (len(left) < 3)
    assert texts() == left


def test_a_choice_stays_right_when_the_list_changes():
    do("remind", seconds=100, text="one")
    do("remind", seconds=200, text="two")
    second = do("cancel_reminder").choices[1].call
    do("remind", seconds=50, text="sooner")
    assert do(second.tool, **second.args).ok
    assert not do(second.tool, **second.args).ok
    assert texts() == ["sooner", "one"]


def test_undo_takes_back_the_reminder_and_not_an_older_change(home):
    do("create_folder", path="kept")
    do("remind", seconds=600, text="one")
    do("remind", seconds=900, text="two")
    assert do("undo").reply.endswith("“two”")
    assert "nothing to undo" in do("undo").reply
    assert (texts(), (home / "kept").exists()) == (["one"], True)


def test_undo_says_that_the_reminder_has_fired():
    do("remind", seconds=600, text="tea")
    reminders.remove(reminders.pending()[0].id)
    result = do("undo")
    assert (result.ok, "“tea”) has fired" in result.reply) == (False, True)


@pytest.mark.parametrize("which", ["two", "all"])
def test_undo_brings_back_what_was_cancelled(which):
    do("remind", seconds=600, text="one")
    do("remind", seconds=900, text="two")
    before = reminders.pending()
    do("cancel_reminder", which=which)
    reply = do("undo").reply
    assert reminders.pending() == before
    assert ("“one”" in reply, "“two”" in reply) == (which == "all", True)
    assert "only while Pomi is running" in reply


def test_undo_brings_back_none_whose_time_has_passed():
    reminders.add(time.time() - 5, "past")
    do("cancel_reminder")
    assert (do("undo").ok, texts()) == (False, [])
    reminders.add(time.time() - 5, "past")
    do("remind", seconds=600, text="ahead")
    do("cancel_reminder", which="all")
    assert "Some are past" in do("undo").reply
    assert texts() == ["ahead"]
