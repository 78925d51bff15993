import re
from pathlib import Path

import pytest

from pomelo_assistant.quick.grammar import own_sentences

MANUAL = Path(__file__).parents[2] / "docs/sentences.md"


def test_the_manuals_example_works_as_saved_on_windows(route, capsys):
    assert route("電影時間") == ("model", {})
    [example] = re.findall("```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    own_sentences().write_text(example, "utf-8-sig", newline="\r\n")
    assert route("电影时间吧") == ("set_volume", {"level": 80})
    assert route("noise seventy") == ("set_volume", {"level": 70})
    assert route("I'm off to lunch") == ("lock_screen", {})
    assert route("問一下大神 貓為什麼呼嚕") == ("web_search", {"query": "貓為什麼呼嚕"})
    assert route("關掉小黑窗") == ("close_window", {"name": "terminal"})
    assert route("open the wiki") == ("open_url", {"url": "https://wiki.example.org/start"})
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('run_command = "x"', "no tool called run_command"),
        ('undo = "(a|b"', "“)” is missing"),
        ('undo = "a]"', "“]” is out of place"),
        ('undo = "<nothing>"', "no rule <nothing>"),
        ('undo = "x {as=trash_item}"', "takes no as"),
        ('set_volume = "x {level=500}"', "from 0 to 100"),
        ('set_volume = "x {level:colour}"', "called colour"),
        ('set_wifi = "x"', "needs on"),
        ("undo = 3", "in quotes"),
        ("undo = oops", "Invalid value"),
        (f'undo = "{"x" * 301}"', "too complicated"),
        ('[sites]\nx = "file:///etc/passwd"', "isn't a web address"),
        ("[site]", "the sections are"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_the_rest_works(route, capsys, line, cause):
    text = f'[sentences]\nlock_screen = "brb"\n{line}'
    own_sentences().write_text(text)
    assert route("brb") == ("lock_screen", {})
    report = capsys.readouterr().err
    assert cause in report
    assert re.search(rf"sentences.toml(:|.*line ){len(text.splitlines())}\b", report)


def test_a_file_that_is_not_text_leaves_the_built_in_sentences(route, capsys):
    own_sentences().write_bytes(b"\xff\xfe")
    assert route("mute") == ("set_mute", {"on": True})
    assert "sentences.toml" in capsys.readouterr().err
