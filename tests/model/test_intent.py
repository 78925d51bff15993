import pytest

from pomelo_assistant.model.calls import offered
from pomelo_assistant.model.examples import PLAIN, cue_words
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


@pytest.mark.parametrize(
    "sentence",
    [
        "her future looks bright",
        "the library is quiet today",
        "I have a headache",
        "good night",
        "圖書館好安靜",
        "她的聲音很好聽",
        "我们晚上吃了火锅",
    ],
)
def test_a_word_in_common_with_a_tool_is_no_request(sentence):
    assert not expected_actions(sentence, [])
    assert request_likeness(sentence) < PLAIN


@pytest.mark.parametrize("sentence", ["it's too loud", "crank the speakers", "好吵", "小聲點"])
def test_a_complaint_or_an_order_needs_only_one_word(sentence):
    assert "set_volume" in expected_actions(sentence, [])


@pytest.mark.parametrize(
    "sentence", ["can you tell me if bluetooth is on?", "幫我看藍牙有沒有開", "wifi 有開吧"]
)
def test_a_polite_question_about_a_state_expects_no_change_to_it(sentence):
    assert not expected_actions(sentence, [])


def test_every_tool_has_cues():
    assert all(cue_words(tool.name).pattern for tool in offered())
