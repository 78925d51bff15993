import pytest

from pomelo_assistant.failure import Failure
from pomelo_assistant.text import opencc
from pomelo_assistant.text.script import language_of, to_traditional


@pytest.mark.parametrize("desktop", ["en_US", "zh_TW", "zh_CN"])
@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("打開終端機", "zh_TW"),
        ("把 Firefox 关掉", "zh_CN"),
        ("北京天气", "zh_CN"),
        ("hi 幫我靜音", "zh_TW"),
        ("todo.txt 刪掉", "zh_TW"),
        ("open 終端機", "en"),
        ('add "買牛奶" to todo.txt', "en"),
        ("mute", "en"),
    ],
)
def test_a_sentence_tells_its_language(monkeypatch, desktop, text, language):
    monkeypatch.setenv("LANG", desktop)
    assert language_of(text) == language


@pytest.mark.parametrize(
    ("desktop", "neutral", "chinese"),
    [("en_US", "en", "zh_TW"), ("zh_TW", "zh_TW", "zh_TW"), ("zh_CN", "zh_CN", "zh_CN")],
)
def test_otherwise_the_desktop_does(monkeypatch, desktop, neutral, chinese):
    monkeypatch.setenv("LANG", desktop)
    assert {language_of(text) for text in ("", "12*3", "go.dev/a/is/b", "Firefox")} == {neutral}
    assert language_of("你好") == chinese


def test_simplified_becomes_taiwans_own_and_traditional_stays():
    assert to_traditional("这个软件\0很好，文件在這裡\udcff") == "這個軟體\0很好，文件在這裡\udcff"


def test_missing_data_says_what_to_install():
    with pytest.raises(Failure, match="apt install opencc"):
        opencc.convert("字", "no-such-conversion")
