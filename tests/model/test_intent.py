import pytest

from pomelo_assistant.model.examples import PLAIN
from pomelo_assistant.model.intent import expected_actions, request_likeness


@pytest.mark.parametrize(
    ("sentence", "tool"),
    [
        ("turn the volume down a bit", "set_volume"),
        ("Shall I lower the brightness?", "set_brightness"),
        ("螢幕太亮了", "set_brightness"),
        ("帮我把蓝牙关掉好吗", "set_bluetooth"),
    ],
)
def test_a_plain_request_is_seen_as_one(sentence, tool):
    assert request_likeness(sentence) >= PLAIN
    assert tool in expected_actions(sentence, [])


@pytest.mark.parametrize("sentence", ["我今天好累", "who invented Bluetooth?", "蓝牙是什么", ""])
def test_moods_and_inquiries_are_not_requests(sentence):
    assert request_likeness(sentence) == 0
    assert not expected_actions(sentence, ["set_volume"])


@pytest.mark.parametrize("sentence", ["don’t touch the volume", "昨天的音量好大", "亮度不用動"])
def test_a_remark_about_a_control_expects_no_change_to_it(sentence):
    assert not expected_actions(sentence, [])


@pytest.mark.parametrize("sentence", ["a little more", "再一點"])
def test_a_follow_up_expects_the_same_tool(sentence):
    assert "set_brightness" in expected_actions(sentence, ["set_brightness"])
