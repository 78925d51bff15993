from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.text.normalize import fold, name_key, normalizer, words_of

ANY_TEXT = st.text(st.characters(exclude_categories=()))
NUMERIC_WORDS = (
    "一 两 十 百 千 万 零 点 半 个 分 之 钟 秒 小时 成 0 12 3.5 , / % k h a half and of one"
)
NUMERIC_TEXT = st.lists(
    st.sampled_from([*NUMERIC_WORDS.split(), " ", " hundred ", " point ", " hour ", "9" * 400])
).map("".join)


def test_width_case_and_script_fold_together():
    assert fold("Ｆirefox　臺灣裡面的軟體！") == fold("firefox 台湾里面的软体!")
    assert name_key("Wi-Fi") == name_key("WI FI") == "wifi"


@given(ANY_TEXT)
def test_folding_keeps_the_length_and_is_final(text):
    assert len(fold(text)) == len(text)
    assert fold(fold(text)) == fold(text)


def test_lone_surrogates_pass_through():
    assert fold("A\udcff\ud83d\ude00") == "a\udcff\ud83d\ude00"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("三十五", "35"),
        ("七百二", "720"),
        ("兩千零八十", "2080"),
        ("一億兩千萬", "120000000"),
        ("六點二五", "6.25"),
        ("三點五十分", "3 点 50 分"),
        ("八點一刻", "8 点 1 刻"),
        ("百分之四十", "40%"),
        ("七成五", "75%"),
        ("三分之二", "2/3"),
        ("兩個半小時", "9000s"),
        ("一個五分鐘", "1 个 300s"),
        ("一小時零五分", "3900s"),
        ("百度 萬華", "百 度 万 华"),
        ("nine hundred and ninety-nine", "999"),
        ("five and two", "5 and 2"),
        ("six thirty", "6 30"),
        ("a quarter of an hour", "900s"),
        ("1h30m", "5400s"),
        ("1,234,567.5 3,14", "1234567.5 3 , 14"),
        ("12345678901234567890", "12345678901234567890"),
        ("What’s Wi-Fi? a.txt.", "whats wi fi ? a . txt ,"),
    ],
)
def test_words(text, words):
    assert words_of(text) == words.split()


def in_chinese(number):
    if number >= 10_000:
        high, low = divmod(number, 10_000)
        return in_chinese(high) + "萬" + "零" * (0 < low < 1000) + (in_chinese(low) if low else "")
    places = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    text = "".join(
        "零一二三四五六七八九"[int(d)] + (unit if d != "0" else "") for d, unit in places
    )
    return text.strip("零").replace("零零", "零")


@given(st.integers(1, 99_999_999))
def test_any_chinese_number_is_read(number):
    assert words_of(in_chinese(number)) == [str(number)]


@given(ANY_TEXT | NUMERIC_TEXT)
def test_words_map_back_in_order(text):
    sentence = normalizer(()).normalize(text)
    last = 0
    for at, word in enumerate(sentence.words):
        start, end = sentence.span(at, at + 1)
        assert last <= start < end <= len(text)
        if "0" <= word[0] <= "9":
            assert Fraction(word.rstrip("%s")) >= 0
        last = end


def test_fillers_are_marked_and_the_original_is_kept():
    polite = normalizer(map(words_of, ["請", "請你", "好嗎"]))
    sentence = polite.normalize("請你 調到 三十五 好嗎")
    assert sentence.skips == [2, 0, 0, 0, 0, 7, 0, 0]
    assert sentence.original[slice(*sentence.span(2, 5))] == "調到 三十五"
    with pytest.raises(IndexError):
        sentence.span(0, 99)
