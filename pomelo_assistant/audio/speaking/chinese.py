"""Notations in Mandarin. No digit is left to Piper, which would read 10005 as 十千五."""

import re
from typing import ClassVar

from pomelo_assistant.audio.speaking.notations import MINUS, NUMBER, PHONE, Reader
from pomelo_assistant.text.opencc import convert

DIGITS = str.maketrans("0123456789.", "零一二三四五六七八九點")
PLACES = ((10**12, "兆"), (10**8, "億"), (10**4, "萬"), (1000, "千"), (100, "百"), (10, "十"))
LONGEST = 16  # digits; a longer number is read one digit at a time
COUNTED = re.compile(  # words that take 兩, not 二
    " ?(?:[個个位天週周歲岁張张件本條条份種种項项塊块元秒點点倍杯層层行台部首篇頁页百千萬万億亿]"
    "|次(?!方)|年(?![級级])|小[時时]|分[鐘钟]|公[里斤分釐]|毫[米秒升]|厘米|度)"
)
NUMERAL = re.compile(
    r"(?P<year>(?<![\d.,])(?:19|20)\d\d(?=(?: ?到 ?\d{4})? ?年))"
    rf"|(?P<code>(?<!\d)\d+(?:\.\d+){{2,}}|(?<![\d.])(?:0\d[\d-]*|{PHONE})"
    r"|(?<=[A-Za-z_])\d{3,}|\d{3,}(?=_))"
    rf"|(?P<fraction>(?<![\d./])\d+/\d+(?![\d./]))|{MINUS}{NUMBER}|\d+",
    re.ASCII,
)
PERIODS = ((18, "晚上"), (13, "下午"), (12, "中午"), (6, "早上"), (0, "凌晨"))
UNITS = {
    "%": "%",
    "°C": "度",
    "℃": "度",
    "°": "度",
    "°F": "華氏度",
    "℉": "華氏度",
    "km/h": "公里每小時",
    "km": "公里",
    "kg": "公斤",
    "ml": "毫升",
    "h": "小時",
    "min": "分鐘",
    "s": "秒",
    "ms": "毫秒",
}


def spelled(number: int) -> str:
    """10005 is 一萬零五."""
    words = _from_the_highest_place(number) or "零"
    return re.sub("^一十", "十", re.sub("(?<![十零])二(?=[千萬億兆])|^二(?=百)", "兩", words))


def _from_the_highest_place(number: int) -> str:
    for size, name in PLACES:
        if number >= size:
            high, low = divmod(number, size)
            gap = "零" if 0 < low < size // 10 else ""
            return _from_the_highest_place(high) + name + gap + _from_the_highest_place(low)
    return str(number).translate(DIGITS) if number else ""


class Chinese(Reader):
    """Each region has its own words, and its own characters."""

    SIGNS: ClassVar = {
        "+": "加",
        "-": "減",
        "×": "乘以",
        "÷": "除以",
        "%": "取餘數",
        "^": "^",
        "=": "等於",
        "≈": "約等於",
        "<": "小於",
        ">": "大於",
        "(": "左括號",
        ")": "右括號",
        "~": "到",
        ".": "點",
    }
    CURRENCIES: ClassVar = {
        "$": "元",
        "NT$": "元",
        "¥": "元",
        "US$": "美元",
        "€": "歐元",
        "£": "英鎊",
    }

    def __init__(self, mainland: bool) -> None:
        self._mainland = mainland
        own = {"cm": "厘米", "mm": "毫米"} if mainland else {"cm": "公分", "mm": "公釐"}
        self.units = UNITS | own

    def read(self, text: str) -> str:
        text = super().read(re.sub(r"(?<=[\u3400-\u9fff])[~～]+(?=[\u3400-\u9fff])", "，", text))
        text = re.sub(r"(?<=[^ -~]) +|[ -]+(?=[^ -~])", "", text)
        return convert(text, "t2s") if self._mainland else text

    def place(self, folder: str | None, file: str | None) -> str:
        home = "主目錄" if self._mainland else "家目錄"
        return (f"{home if folder == '~' else folder}裡的" if folder else "") + (file or "")

    def date(self, year: str | None, month: int, day: int) -> str:
        years = f"{year.translate(DIGITS)}年" if year else ""
        return f"{years}{spelled(month)}月{spelled(day)}日"

    def time(self, hour: int, minute: int, second: int, period: str | None, sure: bool) -> str:
        period = period or (next(name for start, name in PERIODS if hour >= start) if sure else "")
        hours = self.amount(str(hour - 12 if hour > 12 else hour), "點")
        minutes = f"{'零' * (0 < minute < 10)}{spelled(minute)}分" if minute or second else ""
        seconds = self.amount(str(second), "秒") if second else ""
        return period + hours + ("半" if (minute, second) == (30, 0) else minutes) + seconds

    def amount(self, number: str, unit: str) -> str:
        words = self._number(number.lstrip("-−"), unit)
        sign = "" if number[0].isdigit() else "零下" if "度" in unit else "負"
        return f"{sign}百分之{words}" if unit == "%" else sign + words + unit

    def numbers(self, text: str) -> str:
        text = re.sub(r"\^ +(-?[\d.]+|左括號.*?右括號)?", r"的\1次方", text)
        text = re.sub(r"(?<=\d):(?=\d)", "比", text)
        text = re.sub(r"(?<![\w-])[-−](?=[\d.]+ ?到 ?[^ ，]{1,6}度)", "零下", text, flags=re.ASCII)
        return NUMERAL.sub(self._numeral, text).replace("−", "負")

    def _numeral(self, found: re.Match[str]) -> str:
        written, text = found[0], found.string
        if found["year"] or found["code"]:
            return written.translate(DIGITS).replace("-", "，")
        if found["fraction"]:
            return "分之".join(map(self._number, reversed(written.split("/"))))
        is_ordinal = "第" in text[max(found.start() - 2, 0) : found.start()]
        following = "" if is_ordinal else text[found.end() : found.end() + 3]
        return "負" * (not written[0].isdigit()) + self._number(written.lstrip("-−"), following)

    def _number(self, written: str, following: str = "") -> str:
        if written == "2" and COUNTED.match(following):
            return "兩"
        whole, point, decimals = written.replace(",", "").partition(".")
        if len(whole) > LONGEST:
            return (whole + point + decimals).translate(DIGITS)
        words = spelled(int(whole)) + (point + decimals).translate(DIGITS)
        return words.replace("兆", "萬億") if self._mainland else words
