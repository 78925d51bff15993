"""Talking to the person at a terminal."""

import select
import sys
from typing import TextIO

from pomelo_assistant.i18n import _

CONFIRM_SECONDS = 60

_CONTROLS = [*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000)]
_REORDERING = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_VISIBLE = dict.fromkeys(_CONTROLS + _REORDERING, "\N{REPLACEMENT CHARACTER}")
_ON_ONE_LINE = _VISIBLE | dict.fromkeys(map(ord, "\t\n\u2028\u2029"), "\N{REPLACEMENT CHARACTER}")


def printable(text: str, one_line: bool = False) -> str:
    """File names and window titles can hold characters that would steer or disguise a display."""
    return text.translate(_ON_ONE_LINE if one_line else _VISIBLE)


def agrees(question: str) -> bool:
    """Only a `y` from a terminal is a yes."""
    if sys.stdin.isatty():
        return _answer_is_yes(question, sys.stdin)
    if sys.stderr.isatty():  # standard input is busy with sentences
        with open(sys.stderr.fileno(), closefd=False) as terminal:
            return _answer_is_yes(question, terminal)
    print(
        printable(question),
        _("There is no terminal to ask on, so that is a no."),
        sep="\n",
        file=sys.stderr,
    )
    return False


def _answer_is_yes(question: str, terminal: TextIO) -> bool:
    print(printable(question), "[y/N] ", end="", file=sys.stderr, flush=True)
    if not select.select([terminal], [], [], CONFIRM_SECONDS)[0]:
        print(file=sys.stderr)
        return False
    return terminal.readline().strip().lower() in ("y", "yes")
