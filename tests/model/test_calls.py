import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.failure import Failure
from pomelo_assistant.model import calls, client, examples, prompt
from pomelo_assistant.model.lease import lease
from pomelo_assistant.model.waiting import Patience
from pomelo_assistant.tools import find_tool
from pomelo_assistant.tools.outcome import Call


@given(st.text(), st.text())
def test_any_text_survives_being_written_and_read(path, text):
    call = Call("create_file", {"text": text, "path": path})
    assert calls.read(calls.write(call)) == [call]


@given(st.text("set_volume()=,\"'*-1\n\\{[:", max_size=30) | st.text())
def test_reading_gives_calls_or_a_plain_failure(text):
    try:
        assert all(find_tool(call.tool) for call in calls.read(text))
    except Failure as failure:
        assert "made no sense" in str(failure)


def test_every_example_is_a_valid_call():
    for _request, answer in examples.every_example():
        if isinstance(answer, Call):
            find_tool(answer.tool).check(answer.args)
        else:
            assert not calls.may_begin_call(answer)


def test_the_tables_name_the_tools_that_are_offered():
    offered = {tool.name for tool in calls.offered()}
    assert {tool.name for tool in calls.offered() if tool.cues} == offered


def test_no_request_of_the_evaluation_is_an_example():
    table = Path(__file__).parents[2] / "tools/evaluation/requests.tsv"
    rows = csv.reader(table.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    requests = [request for row in rows for request in row[2:]]
    assert len(requests) > 300
    assert not {example.request for example in examples.every_example()}.intersection(requests)


@pytest.mark.parametrize(
    ("sentence", "tool"),
    [("螢幕好亮", "set_brightness"), ("屏幕好亮", "set_brightness"), ("any rain?", "get_weather")],
)
def test_the_nearest_example_comes_with_small_talk_for_contrast(sentence, tool):
    nearest = examples.nearest(sentence)
    assert nearest[0].tool == tool
    assert "" in [example.tool for example in nearest]


def test_a_real_server_obeys_the_grammar_and_counts_a_short_prompt(stand_in_model):
    with lease():
        for name in ("set_volume", "set_mute", "media_control", "lock_screen"):
            grammar = calls.grammar([find_tool(name)], words=False)
            messages = [prompt.fixed(), prompt.user("Tell me a story.")]
            call = calls.read("".join(client.stream(messages, grammar, Patience())))[0]
            assert call.tool == name
            assert call.args.keys() <= {argument.name for argument in find_tool(name).arguments}
        tokens = client.request("/tokenize", prompt.fixed(), Patience())["tokens"]
    assert 100 < len(tokens) <= 990  # the template adds a few
