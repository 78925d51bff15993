import csv
import os
import runpy
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.quick.homophones import repaired
from pomelo_assistant.quick.router import Router
from pomelo_assistant.text.pronunciation import sound_alike
from pomelo_assistant.text.transcript import in_script
from pomelo_assistant.tools.outcome import Context

CASES = Path(__file__).parents[3] / "shared/cases"


@pytest.fixture
def repair(route):
    return partial(repaired, route=Router(route.context).route)


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("打開中斷機。", "打開終端機。"),
        ("帮我打开中断", "帮我打开终端"),
        ("關閉流覽氣", "關閉瀏覽器"),
        ("切換到宗端機", "切換到終端機"),
        ("打開危機百科", "打開維基百科"),
        ("打開 Google 地途", "打開 Google 地圖"),
        ("打開和約", "打開合約"),
        ("把和約移到桌棉", "把合約移到桌面"),
        ("小佑小右，現在幾點？", "現在幾點？"),
        ("小優打開中斷機", "打開終端機"),
        ("Hey Pommy, what time is it?", "what time is it?"),
        ("在日季最後面加上和約到期", "在日記最後面加上和約到期"),
    ],
)
def test_a_misheard_name_is_put_right(repair, heard, meant):
    assert repair(heard) == meant


@pytest.mark.parametrize(
    "sentence",
    ["網路又中斷了", "搜尋凡爾賽和約", "建立資料夾和約", "和約是什麼意思", "打開冰箱", "小佑是誰"],
)
def test_other_sentences_are_left_alone(repair, sentence):
    assert repair(sentence) == sentence


def test_it_does_not_choose_between_two_names(repair, home):
    (home / "文件/河月.txt").touch()
    assert repair("打開和約") == "打開和約"
    assert repair("打開河月") == "打開河月"


def test_a_character_may_have_several_readings():
    assert sound_alike("音樂", "因月") and sound_alike("快樂", "塊勒")
    assert not sound_alike("音樂", "音量") and not sound_alike("音樂", "音")


@given(st.text("打開關閉把移到中斷終端機和約桌棉。 \0a", max_size=12))
def test_a_repair_is_a_command_that_sounds_the_same(repair, route, sentence):
    meant = repair(sentence)
    if meant != sentence:
        assert route(sentence)[0] == "model" != route(meant)[0]
        assert all(a == b or sound_alike(a, b) for a, b in zip(sentence, meant, strict=True))


@pytest.mark.skipif(not CASES.exists(), reason="the outside sentences are absent")
@pytest.mark.parametrize("language", ["zh-TW", "zh-CN", "en"])
def test_no_outside_sentence_is_changed(language, tmp_path, monkeypatch):
    make_home = runpy.run_path(os.fspath(CASES / "sample_home.py"))["make"]
    for name, value in make_home(tmp_path, language).items():
        monkeypatch.setenv(name, value)
    sentences = []
    for table in CASES.glob("*.tsv"):
        with table.open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            sentences += [row["text"] for row in rows if row["lang"] == language]
    route = Router(Context()).route
    assert len(sentences) > 100
    assert [text for text in sentences if repaired(text, route) != text] == []
    if language == "zh-TW":
        right = [text for text in sentences if set(text).isdisjoint("麽复")]  # which are Simplified
        assert [text for text in right if in_script(text, "zh_TW") != text] == []
