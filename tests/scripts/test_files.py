"""Checking a script's file, and an agent's changes to it."""

import json
import re
import subprocess
import tomllib
from contextlib import nullcontext
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.processes import COMMAND
from support.scripts import WHOLE, rules, save

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.pet.script.source import DEFAULT_PROGRAM
from pomelo_assistant.scripts import service, writing
from pomelo_assistant.scripts.checking import check
from pomelo_assistant.scripts.reading import LARGEST, read, understand

JSON, TOML = Path("b.json"), Path("b.toml")
ROOT = Path(__file__).parents[2]


def ask(do, **details):
    return service.answer({"do": do, **details})


def kept_files():
    return [file.read_text() for file in sorted(places.config().glob("*.bak"))]


def test_the_default_program_is_the_default_script_compiled():
    """After changing default.toml, run tools/default_script.py."""
    assert json.loads(DEFAULT_PROGRAM.read_bytes()) == read(service.DEFAULT).program


def test_the_manual_s_scripts_are_good():
    blocks = re.findall(r"```(json|toml)\n(.*?)```", (ROOT / "docs/scripts.md").read_text(), re.S)
    scripts = [(kind, text) for kind, text in blocks if '"type"' not in text]
    assert {kind for kind, _ in scripts} == {"json", "toml"}
    for kind, text in scripts:
        assert understand(Path(f"b.{kind}"), text.encode()).mistakes == []


def test_a_program_asks_only_for_what_its_rules_use():
    program, _ = check(rules(("idle > 9 AND hour < 6", "wave"), ("click_on_ear", "dance")))
    assert program["sensors"] == ["click"]
    assert program["thresholds"] == {"idle": [10], "clock": [6 * 3600, 24 * 3600]}


@pytest.mark.parametrize("file", [JSON, TOML])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("\n", " \n\n"),
        lambda text: text.replace("mood", "Mood").replace("happy", "HAPPY").replace("AND", "and"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(file, saved):
    text = saved(writing.spelled(file, WHOLE).decode())
    assert understand(file, text.encode()).program == check(WHOLE)[0]


@pytest.mark.parametrize(
    ("file", "marked"),
    [
        (JSON, '{"mood": ^"glum",\n ^"rule": [],\n"idle_behavior": {"walk_frequency": ^3}}'),
        (JSON, '{"rules": [\n {"if": "click", "then": "wave"},\n ^{"if": "locked AND ^lokced"}]}'),
        (JSON, r'{"rules": [{"if": "click", "then": "bubble(\"\u4f60\ud83d\ude00好\"), ^wav"}]}'),
        (JSON, '{"rules": [], ^"rules": [], "mood": "sad", ^"MOOD": "sad"}'),
        (JSON, '{"version": ^2, "idle_behavior": {"sleep_after_idle_seconds": ^NaN}}'),
        (JSON, '{"version": ^true, "window_preferences": {"avoid": ["a", ^null, ^1.5e3, ^[]]}}'),
        (JSON, '{"mood": "sad"\n ^"rules": []}'),
        (JSON, "\n^[]"),
        (TOML, "# mood = 1\nmood = ^1979-05-27 07:32:00 # [x]\n[idle_behavior]\n^'walk' = 'low'"),
        (TOML, "[[rules]]\nif='click'\nthen='wave'\n\n[[ rules ]] # two\nif='^clck'\nthen=^[]"),
        (TOML, '[[rules]]\nthen = "wave"\nif = """\nlocked \\\n   AND\n  ^nope"""'),
        (TOML, "rules = [\n {if = 'click', then = '''wave, ^x'''}, # ]\n ^{then = 'wave'},\n]"),
        (TOML, "idle_behavior.default_position = ^'left'\nwindow_preferences = {^like = []}"),
        (TOML, "version = 1\nmood = ^sad\n"),
    ],
)
def test_each_mistake_has_its_line_and_column(file, marked):
    expected = [
        f"{file}:{number}:{found.start() - n + 1}:"
        for number, line in enumerate(marked.split("\n"), 1)
        for n, found in enumerate(re.finditer(r"\^", line))
    ]
    mistakes = understand(file, marked.replace("^", "").encode()).mistakes
    assert [mistake.split()[0] for mistake in mistakes] == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{\n"comment": "會議"}'.encode("big5"), "2:13: this isn't UTF-8"),
        (b"[" * 100_000, "too deeply"),
        (b" " * LARGEST + b"{}", "can't be larger"),
        (b'{"version": 2}', "later release"),
        (b'{"version": ' + b"9" * 5000 + b"}", "digits"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    assert cause in understand(JSON, content).mistakes[0]


KEYS = st.sampled_from([*WHOLE, "if", "then", "avoid", "comment"]) | st.text(max_size=3)
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5) | st.just("click"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(VALUES, st.booleans())
def test_any_json_is_a_program_or_has_mistakes(value, escaped):
    reading = understand(JSON, json.dumps(value, ensure_ascii=escaped, indent=1).encode())
    assert bool(reading.program) != bool(reading.mistakes)


@given(st.text(min_size=1).filter(str.strip))
def test_any_text_survives_being_written_as_toml(text):
    script = {**WHOLE, "comment": text, "window_preferences": {"avoid": [text]}}
    assert tomllib.loads(writing.spelled(TOML, script).decode()) == script


def test_the_command(tmp_path):
    def run(file):
        done = subprocess.run([COMMAND, "--check-script", file], capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    good = save(WHOLE)
    assert run(good) == (0, f"{good} is fine: 4 rules.\n")
    bad = save('mood = "clam"', ".toml")
    assert run(bad) == (1, f"{bad}:1:8: “clam” is unknown; did you mean “calm”?\n")
    assert run(tmp_path / "none") == (1, f"{tmp_path}/none: No such file or directory\n")


def test_the_user_s_files_outlive_any_number_of_an_agent_s_writes():
    file = save("# mine\nmood = 'sad'\n", ".toml")
    assert ask("patch", patch={"mood": "happy"})["kept"] == "behavior.toml.1.bak"
    for mood in ("calm", "sleepy", "playful"):
        assert ask("set", script={"mood": mood})["kept"] is None
    edited = file.read_text() + "# and mine again\n"
    file.write_text(edited)
    ask("set", script=WHOLE)
    assert kept_files() == ["# mine\nmood = 'sad'\n", edited]
    assert tomllib.loads(file.read_text()) == ask("get")["script"] == WHOLE


def test_a_patch_merges():
    save(json.dumps(WHOLE).replace("idle_behavior", "Idle_Behavior"))
    ask("patch", patch={"mood": None, "idle_behavior": {"walk_frequency": "low"}, "rules": []})
    assert ask("get")["script"] == {
        "version": 1,
        "window_preferences": WHOLE["window_preferences"],
        "idle_behavior": {**WHOLE["idle_behavior"], "walk_frequency": "low"},
        "rules": [],
    }


def test_a_first_patch_starts_from_the_default():
    ask("patch", patch={"mood": "sad"})
    stored = json.loads(places.script_files()[0].read_bytes())
    assert stored == {**read(service.DEFAULT).script, "mood": "sad"}
    assert kept_files() == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (rules(("click", "wave"), ("idle >> 1", "wave")), r"rules\[1\].if, character 7: a number"),
        (rules(*[("click", f"bubble('{'長' * 200}')")] * 1000), "can't be larger"),
    ],
    ids=range(2),
)
def test_a_change_with_a_mistake_changes_nothing(script, cause):
    before = save(WHOLE).read_bytes()
    for do, key in (("set", "script"), ("patch", "patch")):
        with pytest.raises(Failure, match=cause):
            ask(do, **{key: script})
    assert (places.script_files()[0].read_bytes(), kept_files()) == (before, [])


def test_a_link_stays_a_link(tmp_path):
    target, link = tmp_path / "dotfiles.toml", places.script_files()[1]
    target.write_text("mood = 'sad'")
    target.chmod(0o644)
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(target)
    ask("set", script=WHOLE)
    assert link.is_symlink() and tomllib.loads(target.read_text()) == WHOLE
    assert (target.stat().st_mode & 0o777, kept_files()) == (0o644, ["mood = 'sad'"])


def test_the_last_good_script_stands_in_for_a_broken_file_which_is_never_patched():
    save(WHOLE)
    good = ask("load")["program"]
    save("{")
    assert ask("load")["program"] == good
    assert ask("get")["script"] == WHOLE and "behavior.json:1:2" in ask("get")["mistakes"][0]
    with pytest.raises(Failure, match="can't be patched"):
        ask("patch", patch={"mood": "sad"})
    ask("set", script={})
    assert kept_files() == ["{"]


@pytest.mark.parametrize(
    ("patch", "allowed"),
    [
        (rules(("window_is '會議' OR window_is 'diary'", "quiet_mode")), True),
        (rules(("NOT window_is 'bank'", "quiet_mode")), False),
        (rules(("media_playing", "dance")), False),
        ({"window_preferences": {"preferred": ["bank"]}}, False),
        ({"window_preferences": {"avoid": ["bank"]}}, False),
    ],
)
def test_an_agent_that_gets_no_titles_cannot_ask_for_them_by_rule(patch, allowed):
    before = save(rules(("window_is 'diary'", "away_mode"))).read_bytes()
    with nullcontext() if allowed else pytest.raises(Failure, match="send_titles"):
        ask("patch", patch=patch, withheld=True)
    assert (places.script_files()[0].read_bytes() != before) == allowed


def test_a_rule_that_talks_unasked_cools_down_longest():
    script = rules(("click", "bubble('hi')"), ("locked", "wave"), ("locked", "bubble('hi')"))
    assert [rule["cooldown"] for rule in check(script)[0]["rules"]] == [1, 30, 600]
