"""A recogniser's text as the user would have typed it."""

import re
from itertools import groupby

from pomelo_assistant.i18n import Language
from pomelo_assistant.text.opencc import convert
from pomelo_assistant.text.script import to_traditional

# With a digit in it, it is no caption but a sum, such as 2*3*4.
TIMES_AND_NOISES = re.compile(r"\[[^\]]*\]|[(（][^)）\d]*[)）]|\*[^*\d]*\*|[♪♫]")
# What is written for a cough, and what Whisper writes for noise, having learnt from subtitles.
IMAGINED = re.compile(
    r"(you|the|i|uh|um|그|[嗯啊呃]+)\W*"
    r"|(thanks|thank you)( \w+){0,2} for watching\W*|please subscribe.*|.*amara\.org.*"
    r"|(subtitles|untertitel|sous-titr\w+) (by|von|der|im|par)\b.*|ご視聴ありがとうございました\W*"
    r"|(中文)?字幕(由|by|製作|制作|志[願愿]者|[:：]).*|[謝谢感]+(大家)?(收看|觀看|观看)\W*|[請请]不吝[點点].*",
    re.IGNORECASE,
)
BREAK = re.compile(r"\n|(?<=[.?!]) |(?<=[。？！])")
KANA = re.compile("[\u3040-\u30ff]")
SPACE_IN_CHINESE = re.compile("(?<=[\u3400-\u9fff，。？！]) (?=[\u3400-\u9fff])")
# Both scripts have these, but in Taiwan they are seldom more than a name: 等于, 什么, 星期几.
MOSTLY_SIMPLIFIED = re.compile("[于么几后里]")
# OpenCC follows the Ministry of Education, where people mostly write these.
USUAL = {"臺": "台", "瞭解": "了解"}


def spoken_words(written: str) -> str:
    """Without what nobody said, which includes a repeated sentence. Empty if no word is left."""
    lines = (" ".join(line.split()) for line in BREAK.split(TIMES_AND_NOISES.sub("", written)))
    text = " ".join(line for line, _same in groupby(lines) if line and not IMAGINED.fullmatch(line))
    return SPACE_IN_CHINESE.sub("", text) if any(map(str.isalnum, text)) else ""


def in_script(text: str, language: Language) -> str:
    """Only characters change, as the words are the speaker's: 文件 doesn't become 檔案."""
    if language == "en" or KANA.search(text):
        return text
    if language == "zh_CN":
        return convert(text, "t2s")
    only_shared = MOSTLY_SIMPLIFIED.search(text) and convert(text, "t2s") == text
    if to_traditional(text) == text and not only_shared:
        return text
    text = convert(text, "s2tw")
    for official, usual in USUAL.items():
        text = text.replace(official, usual)
    return text
