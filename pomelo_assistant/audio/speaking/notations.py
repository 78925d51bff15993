"""Finds what is written one way and said another. A subclass has one language's words for each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

NUMBER = r"(?<![\d.])(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d+)(?:\.\d+)?"
MINUS = r"(?:(?<![\w)%-])[-−])?"  # a sign, not a hyphen
IN_A_NAME = r"[^\s/~，。：、；！？「」]"
FOLDER = rf"{IN_A_NAME}+(?: {IN_A_NAME}+){{0,3}}"
FILE = rf"{IN_A_NAME}+(?: {IN_A_NAME}+){{0,5}}?\.[A-Za-z]\w{{0,7}}\b"
PATH = re.compile(
    rf"(?<![\w/.)~])(?P<home>~)?/(?P<folders>(?:{FOLDER}/){{0,40}})"
    rf"(?:(?P<file>(?:{IN_A_NAME}*\.[A-Za-z]\w*\b)|{FILE})|(?={IN_A_NAME})(?!\.))",
    re.ASCII,
)
PATH_START = re.compile(r"~/|(?<!\S)/\S+/")
DATE = re.compile(
    r"(?<![\d/-])(?:(?P<year>\d{4})[-/]|(?=\d\d/\d\d \d\d:))"
    r"(?P<month>0?[1-9]|1[0-2])[-/](?P<day>0?[1-9]|[12]\d|3[01])(?![\d/-])(?:T(?=\d))?",
    re.ASCII,
)
TIME = re.compile(
    r"(?P<period>[上中下]午|[早晚]上|凌晨|清晨|傍晚|半夜|[今明昨][早晚])? ?"
    r"(?<![\d:])(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?!:?\d)"
    r"(?: ?(?P<half>[AaPp])(?:[Mm]\b|\.[Mm]\.))?",
    re.ASCII,
)
PHONE = r"(?!\d+0-\d+0\b|(?:19|20)\d\d-(?:19|20))\d{3,4}-\d{4}(?!\d)"  # not round numbers or years
RANGE = re.compile(
    rf"(?<![\w.:/-])(?!{PHONE})(-?[1-9][\d.:]*(?:%|°C)?|0\d?:\d\d|0) ?(?:-|[–~～](?= ?-?\d)) ?"
    r"(?=(?:-?[1-9]|0\d:|0\b)[\d.:]*+(?!-))",
    re.ASCII,
)
EXPONENT = re.compile(r"(?<=\d)e(?:\+|(-))0*(?=\d+\b)", re.ASCII)
BY = re.compile(r"(?<=\d)(?<!\b0)x(?=\d)", re.ASCII)
SIGN = re.compile(r"[×÷=≈^]|(?<=[\d) ])[+<>](?=[\d( ])|(?<=\d )%(?= \d)")
SIGN_IN_A_SUM = re.compile(r"[()]|(?:(?<=[\d)])|(?<=[\d)] ))-")
SUM = re.compile(r"[\d)] ?[=≈] ?-?\d")
MONEY = re.compile(rf"(NT\$|US\$|[$€£¥]) ?({NUMBER})", re.ASCII)
DOT = re.compile(r"(?<=\w[\w)])\.(?=[A-Za-z])|(?<=\w)\.(?=[A-Za-z]\w)")


class Reader(ABC):
    SIGNS: ClassVar[Mapping[str, str]]
    CURRENCIES: ClassVar[Mapping[str, str]]
    units: Mapping[str, str]

    def read(self, text: str) -> str:
        if PATH_START.search(text):
            text = PATH.sub(self._path, text)
        text = DATE.sub(lambda m: self.date(m["year"], int(m["month"]), int(m["day"])), text)
        text = BY.sub("×", EXPONENT.sub(r" × 10^\1", text))
        if SUM.search(text):
            text = SIGN_IN_A_SUM.sub(self._sign, text)
        text = RANGE.sub(rf"\1 {self.SIGNS['~']} ", text)
        text = TIME.sub(self._time, text)
        text = SIGN.sub(self._sign, text)
        text = MONEY.sub(lambda m: self.amount(m[2], self.CURRENCIES[m[1]]), text)
        units = "|".join(map(re.escape, sorted(self.units, key=len, reverse=True)))
        quantity = rf"({MINUS}{NUMBER})(?: |(?!s))({units})(?![A-Za-z])"  # not "the 1990s"
        text = re.sub(quantity, lambda m: self.amount(m[1], self.units[m[2]]), text, flags=re.ASCII)
        text = DOT.sub(f" {self.SIGNS['.']} ", self.numbers(text))
        return re.sub("[_~～/]", " ", text)

    @abstractmethod
    def place(self, folder: str | None, file: str | None) -> str:
        """`folder` is "~" for home. With no `file`, the last name follows what this returns."""

    @abstractmethod
    def date(self, year: str | None, month: int, day: int) -> str: ...

    @abstractmethod
    def time(self, hour: int, minute: int, second: int, period: str | None, sure: bool) -> str:
        """`sure` is whether `hour` is known to be of the 24-hour clock."""

    @abstractmethod
    def amount(self, number: str, unit: str) -> str: ...

    @abstractmethod
    def numbers(self, text: str) -> str: ...

    def _path(self, path: re.Match[str]) -> str:
        """People name a file and the folder it is in, and not the way there."""
        folders = path["folders"].split("/")[:-1]
        return self.place(folders[-1] if folders else path["home"], path["file"])

    def _time(self, time: re.Match[str]) -> str:
        hour = int(time["hour"])
        if time["half"] and hour <= 12:
            hour = hour % 12 + 12 * (time["half"] in "Pp")
        sure = bool(time["half"]) or hour > 12 or time["hour"].startswith("0")
        return self.time(hour, int(time["minute"]), int(time["second"] or 0), time["period"], sure)

    def _sign(self, sign: re.Match[str]) -> str:
        return f" {self.SIGNS[sign[0]]} "
