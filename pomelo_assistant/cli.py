"""The command line: what it takes, and how a command's outcome becomes the exit status."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence

from pomelo_assistant import __version__, settings
from pomelo_assistant.commands import COMMANDS, Command, pet
from pomelo_assistant.failure import Failure, report_fault, warn
from pomelo_assistant.i18n import _


def main(arguments: Sequence[str] | None = None) -> int:
    # GTK's callbacks end here too.
    sys.excepthook = lambda _kind, fault, _trace: report_fault(fault)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    parser = _parser()
    flagged, literal = _split(sys.argv[1:] if arguments is None else arguments)
    options = parser.parse_intermixed_args(flagged)
    options.words = [*options.words, *literal]
    command: Command = options.command or Command("", pet, "", "[TEXT…]")
    if not command.takes(len(options.words)):
        usage = f"pomelo-assistant {command.flag} {command.words}".strip()
        parser.error(_("use it like this: {usage}").format(usage=usage))
    try:
        return 1 if command.run(options) is False else 0
    except KeyboardInterrupt:
        print(file=sys.stderr)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (Failure, OSError) as failure:
        warn(failure)
    return 1


def _split(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """What follows `--` is text, which `parse_intermixed_args` forgets."""
    given = list(arguments)
    end = given.index("--") if "--" in given else len(given)
    flagged = given[:end]
    for command in COMMANDS:
        if command.text_unless and command.flag in flagged[:-1]:
            word = flagged.index(command.flag) + 1
            if flagged[word].partition("=")[0] != command.text_unless:
                flagged[word] = f" {flagged[word]}"  # no flag begins with a space
    return flagged, given[end + 1 :]


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        from pomelo_assistant.tools import all_tools

        commands = [(f"{c.flag} {c.words}", c.help) for c in COMMANDS if c.help]
        tools = [(tool.name, tool.summary) for tool in all_tools()]
        sections = [(_("commands:"), commands), (_("what Pomi can do:"), tools)]
        listed = [
            "\n".join([title, *(f"  {name:22}{_(text)}" for name, text in rows)])
            for title, rows in sections
        ]
        return "\n\n".join([super().format_help().rstrip(), *listed]) + "\n"


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        "pomelo-assistant",
        usage=_("%(prog)s [TEXT…] | %(prog)s COMMAND [OPTION…]"),
        description=_("Starts Pomi or calls the running one, and asks it TEXT if there is any."),
        add_help=False,
        allow_abbrev=False,
    )
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    only_one = parser.add_mutually_exclusive_group()
    for command in COMMANDS:
        only_one.add_argument(
            command.flag,
            dest="command",
            action="store_const",
            const=command,
            help=argparse.SUPPRESS,
        )
    option = parser.add_argument_group(_("options")).add_argument
    option("--json", action="store_true", help=_("with --ask or --quick-test: print JSON lines"))
    option("--yes", action="store_true", help=_("with --download: agree to the size"))
    option("--output", metavar="FILE.wav", help=_("with --say: write a WAV file instead"))
    option("--avatar", metavar="FILE.vrm", help=_("with --render: a VRM avatar to draw"))
    option("--pose", type=_pose, metavar="NAME", help=_("with --render: the pose"))
    option("--style", type=_number(0, 5), metavar="0-5", help=_("with --render: the colours"))
    option("--size", type=_number(16, 2048), metavar="PX", help=_("with --render: the size"))
    option(
        "--version", action="version", version=f"%(prog)s {__version__}", help=_("show the version")
    )
    option("-h", "--help", action="help", help=_("show this help"))
    return parser


def _number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            return settings.between(low, high)(text)
        except ValueError:
            message = _("must be from {low} to {high}").format(low=low, high=high)
            raise argparse.ArgumentTypeError(message) from None

    return parse


def _pose(name: str) -> str:
    from pomelo_assistant.avatar.portrait import pose_names

    if name not in (names := pose_names()):
        raise argparse.ArgumentTypeError(_("must be one of {names}").format(names=", ".join(names)))
    return name
