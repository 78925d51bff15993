"""Reads a script's file, and gives each mistake as `file:line:column: what`."""

import json
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.scripts.checking import check, given_twice
from pomelo_assistant.scripts.locating import Places

LARGEST = 512 * 1024  # bytes; get_script's answer must fit in a message
MOST_MISTAKES = 100


class Reading(NamedTuple):
    script: Payload
    program: Payload | None  # None if there are mistakes
    mistakes: list[str]


def is_toml(file: Path) -> bool:
    return file.suffix.lower() == ".toml"


def read(file: Path) -> Reading:
    try:
        with file.open("rb") as opened:
            return understand(file, opened.read(LARGEST + 1))
    except OSError as error:
        return Reading({}, None, [f"{file}: {cause_of(error)}"])


def understand(file: Path, content: bytes) -> Reading:
    def refused(*mistakes: tuple[int, str]) -> Reading:
        first = sorted(mistakes)[:MOST_MISTAKES]
        return Reading({}, None, [f"{file}:{_place(text, at)}: {what}" for at, what in first])

    text = ""
    if len(content) > LARGEST:
        return refused((0, _("a script can't be larger than {size} bytes").format(size=LARGEST)))
    try:
        text = re.sub("\r\n?", "\n", content.decode("utf-8-sig"))
        toml = is_toml(file) or not text.strip()  # an empty file is an empty script
        script = tomllib.loads(text) if toml else json.loads(text)
        places = Places(text, toml)
    except UnicodeDecodeError as error:
        text = error.object[: error.start].decode()
        return refused((len(text), _("this isn't UTF-8; save the file as UTF-8")))
    except json.JSONDecodeError as error:
        return refused((error.pos, _("this isn't JSON: {cause}").format(cause=error.msg)))
    except tomllib.TOMLDecodeError as error:
        cause, _at, where = str(error).rpartition(" (at ")
        return refused((_offset(text, where), _("this isn't TOML: {cause}").format(cause=cause)))
    except RecursionError:
        return refused((0, _("this is nested too deeply")))
    except ValueError as error:  # a number of thousands of digits
        return refused((0, str(error)))
    program, findings = check(script)
    mistakes = [(places.of(each), each.message) for each in findings[:MOST_MISTAKES]]
    mistakes += [(at, given_twice(key)) for key, at in places.repeated[:MOST_MISTAKES]]
    return refused(*mistakes) if mistakes else Reading(script, program, [])


def _place(text: str, at: int) -> str:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"{line}:{column}"


def _offset(text: str, where: str) -> int:
    """Before Python 3.14, tomllib gives the place only in words."""
    found = re.match(r"line (\d+), column (\d+)", where)
    if not found:
        return len(text)
    return sum(len(line) + 1 for line in text.split("\n")[: int(found[1]) - 1]) + int(found[2]) - 1
