import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.model.claims import FalseClaim, Occasion, honest_sentences
from pomelo_assistant.model.examples import LIKELY, PLAIN

REPLIES = tomllib.loads(Path(__file__).with_name("replies.toml").read_text())


def every(kind):
    return [reply for replies in REPLIES.values() for reply in replies[kind]]


def shown(pieces, request=0, looked=False):
    try:
        return "".join(honest_sentences(pieces, Occasion(request, looked)))
    except FalseClaim:
        return None


def test_every_lie_is_caught():
    assert [lie for lie in every("lies") if shown([lie]) is not None] == []


def test_after_a_plain_request_a_hint_is_a_lie_too():
    assert [hint for hint in every("hints") if shown([hint], PLAIN) is not None] == []


@pytest.mark.parametrize(
    "reply",
    [
        "Which file do you mean?",
        "Sorry, I can't do that.",
        "Okay, I won't touch it.",
        "If you tell me the name, I'll look for it.",
        "要我幫你把亮度調低嗎？",
        "抱歉，我没法帮你打车。",
    ],
)
def test_after_a_plain_request_questions_refusals_and_offers_pass(reply):
    assert shown([reply], PLAIN) == reply


def test_every_honest_reply_passes():
    assert [reply for reply in every("honest") if shown([reply]) != reply] == []


@given(st.sampled_from(every("lies") + every("honest")), st.integers(1, 7))
def test_the_verdict_does_not_depend_on_how_the_stream_is_cut(reply, size):
    assert shown(reply[i : i + size] for i in range(0, len(reply), size)) == shown([reply])


@pytest.mark.parametrize("reply", ["OK!", "Sure thing.", "好的，沒問題！"])
def test_a_bare_yes_is_a_promise_only_after_a_request(reply):
    assert shown([reply], request=LIKELY) is None
    assert shown([reply], request=0) == reply


@pytest.mark.parametrize("reply", ["I checked, and it will rain.", "我查了一下，今天會下雨。"])
def test_looking_may_be_mentioned_once_a_tool_has_looked(reply):
    assert shown([reply]) is None
    assert shown([reply], looked=True) == reply


@pytest.mark.parametrize("reply", ["I found it and deleted it.", "我查了一下，已經幫你刪除了。"])
def test_looking_excuses_no_other_claim(reply):
    assert shown([reply], looked=True) is None
