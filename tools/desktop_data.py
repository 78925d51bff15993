"""Writes the manual page, shell completions and icons, laid out as under /usr/share.

Usage: .venv/bin/python tools/desktop_data.py FOLDER
"""

import argparse
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cairo

from pomelo_assistant import __version__, cli, i18n
from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Painter
from pomelo_assistant.avatar.portrait import as_surface
from pomelo_assistant.avatar.poses import ANIMATIONS, Pose
from pomelo_assistant.avatar.skins import STYLES, make_skin
from pomelo_assistant.commands import COMMANDS
from pomelo_assistant.downloads import pins
from pomelo_assistant.tools import all_tools

NAME = "pomelo-assistant"
ICON_SIZES = (16, 24, 32, 48, 64, 128, 256, 512)
FILES = {
    "~/.config/pomelo/settings.conf": "Settings",
    "~/.local/share/pomelo/assistant/": "Downloads and reminders",
    f"/usr/share/doc/{NAME}/docs/": "The full manual",
}


class Flag(NamedTuple):
    name: str
    words: str  # what follows it
    help: str

    @property
    def takes_files(self) -> bool:
        return "FILE" in self.words

    @property
    def choices(self) -> list[str]:
        if "NAME…" in self.words:
            return list(pins.parts())
        known = {"--pose": ANIMATIONS, "--style": range(len(STYLES))}
        return [str(choice) for choice in known.get(self.name, ())]


def commands() -> list[Flag]:
    return [Flag(each.flag, each.words, each.help) for each in COMMANDS if each.help]


def options() -> list[Flag]:
    return [
        Flag(action.option_strings[-1], str(action.metavar or ""), str(action.help))
        for action in cli._parser()._actions
        if action.help != argparse.SUPPRESS
    ]


def manual_page() -> str:
    def roff(text: str) -> str:
        return r"\&" + text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")

    def section(title: str, *paragraphs: str) -> list[str]:
        return [f".SH {title}", "\n.PP\n".join(map(roff, paragraphs))]

    def table(title: str, rows: list[Flag]) -> Iterator[str]:
        yield f".SH {title}"
        for name, words, meaning in rows:
            yield from (".TP", rf"\fB{roff(name)}\fR \fI{roff(words)}\fR", roff(meaning))

    lines = [
        f'.TH {NAME.upper()} 1 "" "{NAME} {__version__}" "User Commands"',
        ".ad l",
        ".SH NAME",
        rf"{NAME} \- a small 3D robot that walks on the desktop and does what you ask",
        *section("SYNOPSIS", f"{NAME} [TEXT…]", f"{NAME} COMMAND [OPTION…]"),
        *section("DESCRIPTION", str(cli._parser().description)),
        *table("COMMANDS", commands()),
        *table("OPTIONS", options()),
        *table("WHAT POMI CAN DO", [Flag(tool.name, "", tool.summary) for tool in all_tools()]),
        *section(
            "EXIT STATUS", "0 when done, 1 when it failed or was declined, 2 for wrong usage."
        ),
        *table("FILES", [Flag(path, "", meaning) for path, meaning in FILES.items()]),
    ]
    return "\n".join(lines) + "\n"


def bash_completion() -> str:
    """An option's value follows it at once; a command's words may come anywhere after it."""

    def case(pattern: str, flag: Flag) -> str:
        action = "compopt -o default" if flag.takes_files else f"choices='{' '.join(flag.choices)}'"
        return f"    {pattern}) {action} ;;"

    everything = " ".join(flag.name for flag in commands() + options())
    lines = [
        "_pomelo_assistant() {",
        "  local choices",
        '  case "${COMP_WORDS[*]:0:COMP_CWORD} |$2" in',
        f"    *'|-'*) choices='{everything}' ;;",
        *(case(f"*' {flag.name} |'*", flag) for flag in options() if flag.words),
        *(case(f"*' {flag.name} '*", flag) for flag in commands() if flag.words),
        f"    *) choices='{everything}' ;;",
        "  esac",
        '  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2")',
        "}",
        f"complete -F _pomelo_assistant {NAME}",
    ]
    return "\n".join(lines) + "\n"


def zsh_completion() -> str:
    def specification(flag: Flag) -> str:
        meaning = flag.help.replace("[", r"\[").replace("]", r"\]")
        offered = f"({' '.join(flag.choices)})" if flag.choices else " "
        several = "*-*:" if "…" in flag.words else ""
        value = f":{several}{flag.words}:{'_files' if flag.takes_files else offered}"
        return shlex.quote(f"{flag.name}[{meaning}]{value if flag.words else ''}")

    specifications = map(specification, commands() + options())
    return f"#compdef {NAME}\n" + " \\\n  ".join(["_arguments", *specifications]) + "\n"


def icon(side: int) -> cairo.ImageSurface:
    """Drawn at its own size, so that the lines stay crisp, and as large as fits."""
    painter, skin = Painter(load_robot(refinements=2)), make_skin(0, False, "")
    frames = (painter.paint(Pose(heading=-12), skin, size) for size in range(side, 0, -1))
    frame = next(frame for frame in frames if max(frame.bounds[2:]) <= side - side // 24)
    left, top, width, height = frame.bounds
    picture = cairo.ImageSurface(cairo.FORMAT_ARGB32, side, side)
    pen = cairo.Context(picture)
    pen.set_source_surface(
        as_surface(frame), (side - width) // 2 - left, (side - height) // 2 - top
    )
    pen.paint()
    return picture


def write(share: Path) -> None:
    def place(name: str) -> Path:
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        return share / name

    with i18n.speaking("en"):
        for name, text in {
            f"man/man1/{NAME}.1": manual_page(),
            f"bash-completion/completions/{NAME}": bash_completion(),
            f"zsh/vendor-completions/_{NAME}": zsh_completion(),
        }.items():
            place(name).write_text(text, encoding="utf-8")
    for side in ICON_SIZES:
        icon(side).write_to_png(str(place(f"icons/hicolor/{side}x{side}/apps/{NAME}.png")))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write(Path(sys.argv[1]))
