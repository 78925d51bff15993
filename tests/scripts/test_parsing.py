"""A rule's `if` and `then`."""

import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.avatar.vrm import library
from pomelo_assistant.pet.script.facts import Facts
from pomelo_assistant.scripts import conditions, deeds, vocabulary
from pomelo_assistant.scripts.words import Mistake


class Given(Facts):
    def __init__(self, **values):
        super().__init__(None)
        self.value = values.get


def holds(source, **values):
    return Given(**values).holds(conditions.parse(source))


FLAGS = ("partner_active", "locked", "fullscreen")
formulas = st.recursive(
    st.sampled_from(FLAGS),
    lambda inner: (
        inner.map("not {}".format)
        | inner.map("({})".format)
        | st.builds("{} {} {}".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=8,
)


@given(formulas, st.fixed_dictionaries(dict.fromkeys(FLAGS, st.booleans())))
def test_and_or_not_and_brackets_bind_as_usual(formula, values):
    assert holds(formula.upper(), **values) == eval(formula, {}, values)  # noqa: S307


SIGNS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "=": "eq", "!=": "ne"}


@given(st.sampled_from(list(SIGNS)), st.integers(0, 20), st.floats(0, 11))
def test_comparisons_are_of_whole_seconds(sign, halves, seconds):
    expected = getattr(operator, SIGNS[sign])(int(seconds), halves / 2)
    assert holds(f"idle {sign} {halves / 2}", idle=seconds) == expected


@pytest.mark.parametrize(
    ("source", "true_at", "false_at"),
    [
        ("time_of_day 'evening'", [18, 21.99], [17.99, 22]),
        ("time_of_day(NIGHT)", [22, 0, 4.99], [5, 21.99]),
        ("hour > 22", [23], [22.99]),
        ("hour == 9", [9, 9.99], [10]),
        ("time >= 22:30 || time < '6:15'", [22.5, 6.2], [22.49, 6.25]),
    ],
)
def test_the_clock(source, true_at, false_at):
    assert all(holds(source, clock=hour * 3600) for hour in true_at)
    assert not any(holds(source, clock=hour * 3600) for hour in false_at)


def test_what_is_unknown_is_neither_true_nor_false():
    assert holds("partner_idle") is None
    assert holds("NOT idle_seconds > 5") is None
    assert holds("partner_idle OR locked", locked=True) is True
    assert holds("partner_idle AND locked", locked=False) is False


def test_a_chinese_input_method_s_punctuation_reads_like_ascii():
    assert conditions.parse("（idle ＞ ５m）　ａｎｄ window_is 「會議」") == conditions.parse(
        "(idle > 300) AND window_is '會議'"
    )
    assert deeds.parse("wave，bubble（“嗨，（你好）”）；expression：HAPPY") == deeds.parse(
        "wave, bubble('嗨，（你好）'), expression: happy"
    )


@pytest.mark.parametrize(
    ("quoted", "text"),
    [
        ("'It's late, isn't it'", "It's late, isn't it"),
        (r"'a \'B\' \\'", "a 'B' \\"),
        ('"AND"', "AND"),
    ],
)
def test_texts(quoted, text):
    assert deeds.parse(f"bubble({quoted})")[0][0][2]["text"] == text


def test_a_face_lasts_as_long_as_its_rule_s_mode_unless_it_is_timed():
    assert deeds.parse("still, expression: sad") == (
        [],
        {"idle_behavior": "still", "expression": "sad"},
    )
    assert deeds.parse("still, expression(sad, 2)")[0] == [["expression", "sad", 2]]


def test_the_user_s_clips_are_animations():
    library.folder().mkdir(parents=True)
    (library.folder() / "Bow.vrma").touch()
    assert deeds.parse("animation: bow")[0] == [["animation", "bow", 2]]


@pytest.mark.parametrize(
    ("parse", "marked", "cause"),
    [
        (conditions.parse, "idle > 5 AND ^partner_actve", "did you mean “partner_active”"),
        (conditions.parse, "idle >^", "a number is missing"),
        (conditions.parse, "idle ^5", "a comparison"),
        (conditions.parse, "(locked OR click^", "“)” is missing"),
        (conditions.parse, "locked ^fullscreen", "AND or OR"),
        (conditions.parse, "locked AND ^OR click", "a condition"),
        (conditions.parse, "window_is ^'code", "never closed"),
        (conditions.parse, "window_is ^''", "a name in quotes"),
        (conditions.parse, "time_of_day ^'dusk'", "morning, afternoon"),
        (conditions.parse, "time > ^25:00", "22:30"),
        (conditions.parse, "hour > ^25", "0 to 24"),
        (conditions.parse, "^__import__('os')", "is unknown"),
        (conditions.parse, "(" * 31 + "^" + "(" * 2000, "too deeply"),
        (deeds.parse, "wave, ^jump", "walk_near"),
        (deeds.parse, "wave ^dance", "“,”"),
        (deeds.parse, "expression: ^hapy", "did you mean “happy”"),
        (deeds.parse, "^bubble", "needs something"),
        (deeds.parse, "bubble(^hello)", "in quotes"),
        (deeds.parse, "wait(^0)", "from 0.1 to 3600"),
        (deeds.parse, "quiet_mode(^5)", "no use for this"),
    ],
)
def test_a_mistake_has_its_place_and_cause(parse, marked, cause):
    with pytest.raises(Mistake) as caught:
        parse(marked.replace("^", ""))
    assert (caught.value.at, cause in str(caught.value)) == (marked.index("^"), True)


PIECES = [*conditions.NAMES, *deeds.DEEDS, *"()'\",:<=>!\\「」²٣", "and", "not", "5", "9:30", " "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map(" ".join))
def test_anything_is_either_parsed_or_a_mistake_within_it(source):
    for parse in (conditions.parse, deeds.parse):
        try:
            assert parse(source)
        except Mistake as mistake:
            assert 0 <= mistake.at <= len(source)


def test_every_example_in_the_vocabulary_parses():
    examples = [each for key in list(vocabulary.CONDITIONS)[1:] for each in key.split(", ")]
    assert all(map(conditions.parse, examples))
    untold = {name for name in conditions.NAMES if name not in " ".join(examples)}
    assert all("_on_" in name for name in untold)
