"""Reminders for an hour with no morning or afternoon, from the sentence to the stored time."""

from datetime import date, datetime, time, timedelta

import pytest

from pomelo_assistant import reminders
from pomelo_assistant.assistant import model_turn
from pomelo_assistant.assistant.conversation import Conversation
from pomelo_assistant.model import choice
from pomelo_assistant.quick import clock


@pytest.fixture
def talk(monkeypatch):
    """Says sentences at an hour of a day that is still to come, and gives the last turn."""
    day = date.today() + timedelta(days=3)
    conversation = Conversation(lambda question: True)

    def talk(hour, *sentences):
        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.combine(day, time(hour, 20))

        monkeypatch.setattr(clock, "datetime", Stopped)
        return [conversation.answer(each, lambda part: None) for each in sentences][-1]

    def stored():
        due = (datetime.fromtimestamp(each.due) for each in reminders.pending())
        return [((at.date() - day).days, f"{at:%H:%M}") for at in due]

    talk.stored = stored
    return talk


@pytest.mark.parametrize(
    ("hour", "sentence", "days", "shown"),
    [
        (10, "三點提醒我開會", 0, "15:00"),
        (10, "remind me at 3", 0, "15:00"),
        (18, "八点半提醒我倒垃圾", 0, "20:30"),
        (23, "一點提醒我關火", 1, "01:00"),
        (22, "十二點提醒我搶票", 1, "00:00"),
    ],
)
def test_the_only_sensible_time_is_taken_and_said(talk, hour, sentence, days, shown):
    assert shown in talk(hour, sentence).reply
    assert talk.stored() == [(days, shown)]


@pytest.mark.parametrize(
    ("hour", "sentence", "question", "reply", "meant"),
    [
        (10, "明天三點提醒我開會", "上午還是下午？", "下午", (1, "15:00")),
        (10, "明天三點提醒我看球賽", "上午還是下午？", "凌晨三點", (1, "03:00")),
        (10, "九點提醒我開會", "早上還是晚上？", "明天早上", (1, "09:00")),
        (10, "九點提醒我開會", "早上還是晚上？", "2", (0, "21:00")),
        (17, "七點提醒我買早餐", "早上還是晚上？", "早上啦", (1, "07:00")),
        (8, "十二点提醒我抢票", "中午还是半夜？", "今晚", (1, "00:00")),
        (23, "明天一點提醒我開會", "上午還是下午？", "下午", (1, "13:00")),
        (10, "remind me at 9 to go", "In the morning or the evening?", "evening", (0, "21:00")),
        (14, "wake me at 5", "In the morning or the afternoon?", "am", (1, "05:00")),
        (10, "remind me at 8 to call Bo", "In the morning or the evening?", "8 pm", (0, "20:00")),
    ],
)
def test_otherwise_it_asks(talk, hour, sentence, question, reply, meant):
    asked = talk(hour, sentence)
    assert (asked.reply, asked.done[0].mark, talk.stored()) == (question, "", [])
    assert talk(hour, reply).ok
    assert talk.stored() == [meant]


@pytest.mark.parametrize("reply", ["晚上八點", "今天早上", "下午", "不是晚上", "算了"])
def test_a_reply_that_fits_neither_time_sets_nothing(talk, reply):
    assert talk(10, "九點提醒我開會").question
    talk(10, reply)
    assert talk.stored() == []


def test_the_text_outlasts_the_question(talk):
    talk(10, "九點提醒我開會", "晚上")
    assert [each.text for each in reminders.pending()] == ["開會"]


def test_a_model_gets_only_those_that_it_may_know_more_about(talk, monkeypatch):
    monkeypatch.setattr(choice, "is_available", lambda: True)
    monkeypatch.setattr(model_turn, "answer", lambda turn, history: None)
    sentences = ("九點提醒我開會", "三點提醒我", "五點叫我起床")
    assert [talk(10, each).route for each in sentences] == ["quick", "model", "model"]
