import re

import pytest
from support.pet import configure

from pomelo_assistant import settings
from pomelo_assistant.assistant.conversation import LONGEST_SENTENCE, Conversation
from pomelo_assistant.i18n import _


@pytest.fixture
def say():
    conversation = Conversation(lambda question: True)

    def say(sentence):
        return conversation.answer(sentence, lambda part: None)

    say.conversation = conversation
    return say


@pytest.fixture
def todo(home):
    (home / "待辦.txt").write_text("牛奶\n")
    return home / "待辦.txt"


@pytest.fixture
def diaries(home):
    for folder in "ab":
        (home / folder).mkdir()
        (home / folder / "日記.txt").write_text("一\n")
    return lambda: [
        path.parent.name for path in home.glob("?/日記.txt") if "下雨" in path.read_text()
    ]


def test_it_answers_in_the_language_that_was_used(say):
    languages = [say(text).language for text in ("現在幾點", "现在几点", "what time is it")]
    assert languages == ["zh_TW", "zh_CN", "en"]


def test_dictated_text_is_taken_as_it_is_even_if_it_sounds_like_a_command(say, todo):
    assert say("在待辦最後面加上文字").question.blank
    turn = say("打開終端機")
    assert todo.read_text() == "牛奶\n打開終端機\n"
    assert turn.done[0].mark == "✓"


def test_a_question_can_be_cancelled_or_walked_away_from(say, todo):
    say("在待辦最後面加上文字")
    assert say("取消").done == []
    say("在待辦最後面加上文字")
    say.conversation.drop_question()
    assert say("雞蛋").needs_model
    assert todo.read_text() == "牛奶\n"


def test_a_command_is_not_sent_out_as_a_city(say):
    assert say("what's the weather").question.blank
    assert say("what time is it").done[0].call.tool == "get_time"


def test_a_match_is_picked_by_number_also_after_a_slip(say, diaries):
    asked = say("在日記最後面加上下雨")
    assert asked.done[0].mark == ""
    second = asked.question.choices[1].call.args["path"]
    assert not say("第 9 個").ok
    turn = say("2")
    assert turn.language == "zh_TW"
    assert diaries() == [second.split("/")[-2]]


def test_a_new_subject_drops_the_choices(say, diaries):
    say("在日記最後面加上下雨")
    say("現在幾點")
    say("第 2 個")
    assert diaries() == []


def test_the_quick_path_can_be_turned_off(say):
    configure(assistant_quick=0)
    assert say("現在幾點").route == "model"


def test_the_longest_text_fits_and_a_longer_sentence_is_refused(say, todo):
    assert say("在待辦最後面加上" + "字" * 20_000).ok
    assert todo.stat().st_size > 60_000
    turn = say("字" * LONGEST_SENTENCE)
    assert "64" in turn.failure
    assert not turn.needs_model


@pytest.mark.parametrize("language", ["en", "zh_TW", "zh_CN"])
def test_every_sentence_that_pomi_suggests_takes_the_quick_path(say, monkeypatch, language):
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")  # which has xterm
    configure(region_lang=language)
    suggested = re.findall("[“「](.+?)[”」]", say(_("What can you do?")).reply)
    assert len(suggested) == 11
    suggested += [_("Open the terminal"), _("Remind me in 5 minutes to drink water")]
    assert [sentence for sentence in suggested if not say.conversation.route(sentence)] == []


def test_it_tells_the_truth_about_its_model(say, home):
    assert "no language model" in say("which model are you").reply
    settings.MODEL.set(str(home / "tiny.gguf"))
    settings.SERVER.set("true")
    assert "tiny, but it isn't ready" in say("which model are you").reply
    (home / "tiny.gguf").touch()
    assert "I think with tiny" in say("which model are you").reply
