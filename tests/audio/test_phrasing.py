"""What is said for what is written."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pomelo_assistant.audio.speaking.chinese import spelled
from pomelo_assistant.audio.speaking.languages import NAMES
from pomelo_assistant.audio.speaking.phrasing import LONGEST, phrases
from pomelo_assistant.text.normalize import words_of

LANGUAGES = st.sampled_from(["en", "zh_TW", "zh_CN"])
PIECES = [
    *"0123456789 .,:/-~%$*#`[]()=+×_\n\r\0。個點a",
    "GB",
    "°C",
    "http://",
    "😀",
    "~/",
    "²",
    "٣",
]
JUMBLE = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def said(text, written_in):
    return (" " if written_in == "en" else "").join(p.words for p in phrases(text, written_in))


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("It's 15:05.", "It's 3 oh 5 PM."),
        ("at 09:00, 00:00 or 12:00 pm", "at 9 AM, midnight or noon"),
        ("at 10:30 tonight", "at 10 30 tonight"),
        ("today at 15:30:01", "today at 3 30 PM and 1 second"),
        ("2027-01-22 at 08:05", "January 22nd, 2027 at 8 oh 5 AM"),
        ("Missed reminder, for 01/12 15:00: tea", "Missed reminder, for January 12th, 3 PM: tea"),
        ("It is 3-5°C, or 1°F.", "It is 3 to 5 degrees Celsius, or 1 degree Fahrenheit."),
        ("80%, about 1 h 20 min left", "80 percent, about 1 hour 20 minutes left"),
        ("1,234.5 GB for $5 in the 1990s", "1,234.5 gigabytes for 5 dollars in the 1990s"),
        ("12 × 3-4 = 32", "12 times 3 minus 4 equals 32"),
        ("so 2 * 3 is **six**", "so 2 times 3 is six"),
        ("I moved it to ~/Work/2026/my report.pdf.", "I moved it to my report dot pdf in 2026."),
        ("I made ~/a_b.txt.", "I made a b dot txt in your home folder."),
        ("I made ~/Work/new ideas for you.", "I made Work, new ideas for you."),
        ("## Hi **there** 👨‍👩‍👧 ❤️!", "Hi there!"),
        ("See [the docs](https://a.org/b_(c)) now.", "See the docs now."),
        ("I opened https://a.org/b?c=1 for me@a.org.", "I opened for."),
        ("Run:\n```sh\nrm x\n```\n- one\n> two\n---", "Run: one two"),
        ("-3–2°C, 1/2 of $1.5 million", "-3 to 2 degrees Celsius, 1 over 2 of 1.5 million dollars"),
        ("Call 555-1234 about a (2).doc", "Call 555-1234 about a (2) dot doc"),
        ("--help me", "--help me"),
    ],
)
def test_english(written, spoken):
    assert said(written, "en") == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("音量已調到 30%。", "音量已調到百分之三十。"),
        ("音量３０％", "音量百分之三十"),
        ("現在是 14:02。", "現在是下午兩點零二分。"),
        ("下午 3:30 開會，00:10 睡", "下午三點半開會，凌晨零點十分睡"),
        ("今天是 2027 年 2 月 2 日", "今天是二零二七年二月二日"),
        ("2027-01-02 20:00", "二零二七年一月二日晚上八點"),
        ("有 2 個，第 2 個", "有兩個，第二個"),
        ("10005、22000、110、1,200.5 GB", "一萬零五、兩萬兩千、一百一十、一千二百點五GB"),
        ("-3°C 到 2°C，3~5 天", "零下三度到兩度，三到五天"),
        ("2^2 - 1/2 = 3.5", "二的二次方減二分之一等於三點五"),
        ("打 0912-345，版本 1.12.3", "打零九一二，三四五，版本一點一二點三"),
        ("移到~/文件/我的 報價單.pdf了", "移到文件裡的我的報價單點pdf了"),
        ("資料夾 ~/文件/新的 建好了。", "資料夾文件裡的新的建好了。"),
        ("今天 -3 到 2°C，1000-2000 元", "今天零下三到兩度，一千到兩千元"),
        ("2024-2025 年，電話 2345-6789", "二零二四到二零二五年，電話二三四五，六七八九"),
        ("~/下載/IMG_2024.jpg、~/文件/工作/。", "下載裡的IMG二零二四點jpg、文件裡的工作。"),
        ("16:9，800x600，GPT-4", "十六比九，八百乘以六百，GPT四"),
        ("2e+10，1.5e-07", "二乘以十的十次方，一點五乘以十的負七次方"),
        ("請看https://a.org/x這個網站😀", "請看這個網站"),
    ],
)
def test_chinese(written, spoken):
    assert said(written, "zh_TW") == spoken


def test_each_region_has_its_own_words():
    text = "~/a.txt 有 5 cm，2000000000000"
    assert said(text, "zh_TW") == "家目錄裡的a點txt有五公分，兩兆"
    assert said(text, "zh_CN") == "主目录里的a点txt有五厘米，两万亿"


@pytest.mark.parametrize(
    ("text", "written_in", "languages"),
    [
        ("已開啟 Firefox。\nMozilla Firefox\n12 = 12", "zh_TW", "zh zh zh"),
        ("英文是這樣說的。This is how you say it.", "zh_TW", "zh en"),
        ("你好，我是 Pomi。", "en", "zh zh"),
        ("I opened 報價單 for you.", "en", "en zh en"),
        ("正在播放「夜に駆ける」這首歌。", "zh_TW", "zh ja zh"),
        ("Guten Tag, ich bin Pomi. Je suis très content. Hola, soy Pomi.", "en", "de fr es"),
        ("Ciao, sono Pomi. Olá, eu sou Pomi. Tôi không biết được.", "en", "it pt vi"),
        ("Привет!\nสวัสดี\n안녕하세요\n東京はどこ", "en", "ru th ko ja"),
    ],
)
def test_the_voice_follows_the_words(text, written_in, languages):
    assert [phrase.language for phrase in phrases(text, written_in)] == languages.split()


def test_a_sentence_is_a_phrase_and_a_long_one_breaks_at_its_commas():
    clause = "and then it went a long way down the winding road"
    text = f"Hi! Ask Dr. Lee, e.g. at 3.5. It left, {clause}, {clause}."
    assert [phrase.words for phrase in phrases(text, "en")] == [
        "Hi!",
        "Ask Dr. Lee, e.g. at 3.5.",
        f"It left, {clause},",
        f"{clause}.",
    ]


def test_a_chinese_clause_is_a_phrase_as_piper_pauses_at_no_chinese_mark():
    heard = [phrase.words for phrase in phrases("你好～台北：多雲（有風），「真的」。", "zh_TW")]
    assert heard == ["你好，", "台北：", "多雲（", "有風），", "「真的」。"]


@given(st.integers(0, 99_999_999) | st.lists(st.sampled_from("0012"), min_size=1, max_size=8))
def test_a_chinese_number_is_understood_as_itself(digits):
    number = digits if isinstance(digits, int) else int("".join(digits))
    assert words_of(spelled(number)) == [str(number)]


@given(st.times())
def test_a_time_can_be_told_from_how_it_is_said(time):
    pattern = r"(\d+) ?(?:oh )?(\d*) ?(AM|PM|o'clock|)"
    english = said(f"{time:%H:%M}", "en").replace("midnight", "12 AM")
    hour, minute, half = re.fullmatch(pattern, english).groups()
    assert (int(hour) % 12, int(minute or 0)) == (time.hour % 12, time.minute)
    assert (half == "PM") == (time.hour > 12)


@settings(max_examples=400)
@given(JUMBLE | st.text(), LANGUAGES)
def test_any_text_gives_short_lines_that_hold_only_words(text, written_in):
    for words, language in phrases(text, written_in):
        assert language in NAMES and len(words) <= LONGEST
        assert words.isprintable() and any(map(str.isalnum, words))
        assert not re.search(r"http://|[*#`\[\]😀]", words)
        assert language != "zh" or not re.search("[0-9]", words)


@given(st.lists(st.from_regex("[a-z]{1,9}", fullmatch=True), max_size=200))
def test_no_plain_word_is_lost_or_cut(words):
    assert said(" ".join(words), "en").split() == words


@pytest.mark.timeout(30)
@pytest.mark.parametrize(
    "unit", ["a", "1", "a.", "~/a ", "/a", "[", "[a](", "<a", "- ", "中", "1,"]
)
def test_the_longest_text_is_no_trap(unit):
    assert sum(len(p.words) for p in phrases(unit * (20_000 // len(unit)), "zh_TW")) < 200_000
