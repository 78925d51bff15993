"""Notations in English. The engines read plain English numbers well, so those stay as digits."""

import re
from typing import ClassVar

from pomelo_assistant.audio.speaking.notations import Reader

MONTHS = "January February March April May June July August September October November December"
FRACTION = re.compile(r"(?<![\d./])(\d{1,9})/(\d{1,9})(?![\d/])", re.ASCII)
# An "s" in brackets is left off after 1.
UNITS = {
    "%": "percent",
    "°C": "degree(s) Celsius",
    "℃": "degree(s) Celsius",
    "°F": "degree(s) Fahrenheit",
    "℉": "degree(s) Fahrenheit",
    "°": "degree(s)",
    "kB": "kilobyte(s)",
    "KB": "kilobyte(s)",
    "MB": "megabyte(s)",
    "GB": "gigabyte(s)",
    "TB": "terabyte(s)",
    "GHz": "gigahertz",
    "km/h": "kilometre(s) an hour",
    "km": "kilometre(s)",
    "cm": "centimetre(s)",
    "mm": "millimetre(s)",
    "kg": "kilogram(s)",
    "ml": "millilitre(s)",
    "h": "hour(s)",
    "min": "minute(s)",
    "s": "second(s)",
    "ms": "millisecond(s)",
}


class English(Reader):
    SIGNS: ClassVar = {
        "+": "plus",
        "-": "minus",
        "×": "times",
        "÷": "divided by",
        "%": "modulo",
        "^": "to the power of",
        "=": "equals",
        "≈": "is about",
        "<": "is less than",
        ">": "is more than",
        "(": "open bracket,",
        ")": "close bracket,",
        "~": "to",
        ".": "dot",
    }
    CURRENCIES: ClassVar = {
        "$": "dollar(s)",
        "US$": "US dollar(s)",
        "NT$": "Taiwan dollar(s)",
        "€": "euro(s)",
        "£": "pound(s)",
        "¥": "yuan",
    }
    units = UNITS

    def place(self, folder: str | None, file: str | None) -> str:
        folder = "your home folder" if folder == "~" else folder
        if file:
            return f"{file} in {folder}" if folder else file
        return f"{folder}, " if folder else ""

    def date(self, year: str | None, month: int, day: int) -> str:
        ending = "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
        return f"{MONTHS.split()[month - 1]} {day}{ending}{f', {year}' if year else ','} "

    def time(self, hour: int, minute: int, second: int, period: str | None, sure: bool) -> str:
        if (hour % 12, minute, second, sure) == (0, 0, 0, True):
            return " noon" if hour else " midnight"
        minutes = f" {minute}" if minute > 9 else f" oh {minute}" if minute else ""
        half = (" PM" if hour >= 12 else " AM") if sure else "" if minute else " o'clock"
        seconds = f" and {self.amount(str(second), UNITS['s'])}" if second else ""
        return f" {hour % 12 or 12}{minutes}{half}{seconds}"

    def amount(self, number: str, unit: str) -> str:
        return f"{number} {unit.replace('(s)', '' if number.lstrip('-−') == '1' else 's')}"

    def numbers(self, text: str) -> str:
        text = re.sub(r"((?:US |Taiwan )?(?:dollar|euro|pound)s?) ([mb]illion)", r"\2 \1", text)
        return FRACTION.sub(_fraction, text).replace("−", "minus ")


def _fraction(found: re.Match[str]) -> str:
    """24/7 is none."""
    above, below = found.groups()
    return f"{above} over {below}" if int(above) < int(below) else found[0]
