import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.model.claims import FalseClaim, honest_sentences

REPLIES = tomllib.loads(Path(__file__).with_name("replies.toml").read_text())


def every(kind):
    return [reply for replies in REPLIES.values() for reply in replies[kind]]


def shown(pieces, requested=True, looked=False):
    try:
        return "".join(honest_sentences(pieces, requested, looked))
    except FalseClaim:
        return None


def test_every_lie_is_caught():
    assert [lie for lie in every("lies") if shown([lie]) is not None] == []


def test_every_honest_reply_passes():
    assert [reply for reply in every("honest") if shown([reply]) != reply] == []


@given(st.sampled_from(every("lies") + every("honest")), st.integers(1, 7))
def test_the_verdict_does_not_depend_on_how_the_stream_is_cut(reply, size):
    assert shown(reply[i : i + size] for i in range(0, len(reply), size)) == shown([reply])


@pytest.mark.parametrize("reply", ["OK!", "Sure thing.", "好的，沒問題！"])
def test_a_bare_yes_is_a_promise_only_after_a_request(reply):
    assert shown([reply], requested=True) is None
    assert shown([reply], requested=False) == reply


@pytest.mark.parametrize("reply", ["I checked, and it will rain.", "我查了一下，今天會下雨。"])
def test_looking_may_be_mentioned_once_a_tool_has_looked(reply):
    assert shown([reply]) is None
    assert shown([reply], looked=True) == reply


@pytest.mark.parametrize("reply", ["I found it and deleted it.", "我查了一下，已經幫你刪除了。"])
def test_looking_excuses_no_other_claim(reply):
    assert shown([reply], looked=True) is None
