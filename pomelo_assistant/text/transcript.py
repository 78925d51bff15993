"""A recogniser's text as the user would have typed it."""

import re

from pomelo_assistant.i18n import Language
from pomelo_assistant.text.opencc import convert
from pomelo_assistant.text.script import HAN

KANA = re.compile("[\u3040-\u30ff]")
SPACE_IN_CHINESE = re.compile("(?<=[\u3400-\u9fff，。？！]) (?=[\u3400-\u9fff])")
# OpenCC follows the Ministry of Education, where people mostly write these.
USUAL = {"臺": "台", "瞭解": "了解"}


def tidied(text: str, desktop: Language) -> str:
    """Empty if there is no word in it. Only characters change: 文件 doesn't become 檔案."""
    text = SPACE_IN_CHINESE.sub("", " ".join(text.split()))
    if not any(map(str.isalnum, text)):
        return ""
    if desktop == "en" or text.isascii() or KANA.search(text):
        return text
    if desktop == "zh_CN":
        return convert(text, "t2s") if _is_traditional(text) else text
    if _is_traditional(text):
        return text
    text = convert(text, "s2tw")
    for official, usual in USUAL.items():
        text = text.replace(official, usual)
    return text


def _is_traditional(text: str) -> bool:
    return all(character.encode("big5", "ignore") for character in HAN.findall(text)) and (
        convert(text, "t2s") != text
    )
