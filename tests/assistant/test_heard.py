"""Speech can be misheard, so some of what it asks for waits for a yes."""

import pytest

from pomelo_assistant.assistant.conversation import Conversation
from pomelo_assistant.tools import journal
from pomelo_assistant.tools.outcome import Call, Choice, Result


@pytest.fixture
def questions():
    """Those that a sentence leads to. All are declined."""
    asked = []
    conversation = Conversation(lambda question: asked.append(question.title))

    def questions(sentence, heard=True):
        asked.clear()
        conversation.answer(sentence, lambda part: None, heard=heard)
        return asked

    questions.conversation = conversation
    return questions


def test_turning_a_radio_off_asks_only_when_spoken(questions):
    assert questions("Turn off Bluetooth.") == ["Turn Bluetooth off?"]
    assert questions("turn off wifi") == ["Turn Wi-Fi off?"]
    assert questions("turn off wifi", heard=False) == []
    assert questions("turn on wifi") == questions("open youtube") == []


def test_so_does_a_spoken_number(questions):
    choice = Choice("off", Call("set_wifi", {"on": False}))
    questions.conversation._asked = Result("Which?", choices=(choice,))
    assert questions("the first one") == ["Turn Wi-Fi off?"]


def test_so_does_undoing_a_radio(questions):
    journal.remember("set_wifi", {})
    assert questions("undo") == ["Undo the last change?"]


def test_the_models_call_asks_once(questions, scripted_model):
    scripted_model.replies("set_bluetooth(on=False)")
    assert questions("I'm done with Bluetooth") == ["Turn Bluetooth off?"]


def test_text_that_pomi_asked_for_is_not_repaired(questions, home):
    (home / "待辦.txt").write_text("")
    assert questions.conversation.meant("打開危機百科") == "打開維基百科"
    questions("在 待辦.txt 最後面加上文字")
    assert questions.conversation.meant("打開危機百科") == "打開危機百科"
