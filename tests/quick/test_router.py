import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pomelo_assistant.quick import compiler
from pomelo_assistant.quick.grammar import LANGUAGES
from pomelo_assistant.text.script import to_traditional
from pomelo_assistant.tools import find_tool

PIECES = """打開 把 在 關掉 刪除 移到 改名為 日記 list.txt 桌面 最後加上 資料夾
建立 音量 調到 三十 200 % 點
提醒我 下午 五分鐘後 搜尋 天氣 台北 「 」 ， ? : / .. ~ .ssh ( ) + - * 0 1/2 \0 \udcff"""
WORDS = "open delete to in at add remind me volume up pm what is of the weather search for"
SOUP = st.lists(
    st.sampled_from([*PIECES.split(), *(f" {word} " for word in WORDS.split())]), max_size=7
).map("".join)


@settings(max_examples=1500)
@given(st.sampled_from(["", "打開", "把list.txt", "在日記最後加上", "搜尋"]), SOUP | st.text())
def test_any_call_is_one_that_its_tool_takes(route, opening, rest):
    tool, args = route(opening + rest)
    if tool != "model":
        find_tool(tool).check(args)
        for path in filter(None, map(args.get, ("path", "source", "destination"))):
            assert "/." not in path and (path[0] != "/" or f"{path}/".startswith("/media/"))


REMARKS = st.sampled_from(["", "我在開會", "好了", "同事在午休", "眼睛好痠", "好", "我要出門了"])
PAUSES = st.sampled_from(["", "，", " "])
HEDGES = ["不要{}", "如果下雨就{}", "他說{}", "明天再{}", "{}，算了", "{}，不", "{}會怎樣"]


@settings(max_examples=500)
@given(
    st.tuples(REMARKS, PAUSES, PAUSES, REMARKS),
    st.sampled_from(HEDGES),
    st.sampled_from(["關掉藍牙", "幫我鎖螢幕", "把聲音關小一點", "關閉Firefox"]),
)
def test_no_remark_turns_a_hedged_request_into_a_call(route, around, hedge, request_):
    assert route(request_)[0] != "model"
    assert route("".join([*around[:2], hedge.format(request_), *around[2:]])) == ("model", {})


@given(st.text(st.characters(exclude_categories=("C", "Z"), exclude_characters="」"), min_size=1))
def test_quoted_text_is_kept_exactly(route, text):
    assert route(f"在日記最後加上「{text}」") == (
        "append_file",
        {"path": "~/文件/日記.txt", "text": text},
    )


@pytest.mark.parametrize(
    ("sentence", "unit"),
    [
        ("在日記最後加上：{}", "請把這個加到那裡，好嗎？"),
        ("把「{}」加到日記最後", "今天很好，"),
        ('add "{}" to 日記', "we go to the shop to buy a thing, "),
    ],
)
def test_text_may_reach_60_kb_and_no_more(route, sentence, unit):
    text = unit * (60 * 1024 // len(unit.encode()))
    assert route(sentence.format(text))[1].get("text") == text
    assert route(sentence.format(text + unit)) == ("model", {})


@pytest.mark.parametrize("unit", ["請", ",", "1+", "(", "a.", "把加到", "add to "])
def test_a_contrived_sentence_is_passed_on(route, unit):
    assert route(unit * 20_000) == ("model", {})


def test_this_file_is_the_one_last_opened(route, home):
    assert route("在這個檔案最後加上好") == ("model", {})
    route.context.recent_files.append(home / "文件/日記.txt")
    assert route("在這個檔案最後加上好")[1] == {"path": "~/文件/日記.txt", "text": "好"}


def test_a_text_file_is_found_anywhere_in_home(route, home):
    (home / "a/b").mkdir(parents=True)
    (home / "a/b/deep.md").write_text("x\n")
    assert route("在 deep 最後面加上好")[1] == {"path": "~/a/b/deep.md", "text": "好"}


def test_a_link_that_leads_outside_is_passed_on(route, home):
    (home / "文件/way.txt").symlink_to("/etc/passwd")
    assert route("打開 way.txt") == ("model", {})


def test_every_rule_is_used():
    text = "".join(file.read_text("utf-8") for file in LANGUAGES)
    unused = {name for name in compiler.definitions("rules") if f"<{name}>" not in text}
    assert unused == {"aside", "often_mistyped", *compiler.REMARK_KINDS}  # read by the compiler


def test_taiwans_sentences_have_no_simplified_characters():
    for section in tomllib.loads(LANGUAGES[0].read_text("utf-8")).values():
        characters = set("".join(section.values()))
        assert {each for each in characters if to_traditional(each) != each} == set()
