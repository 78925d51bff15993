"""The command line. Each command imports only what it needs, which keeps them all quick."""

import argparse
from collections.abc import Sequence

from pomelo_assistant import __version__
from pomelo_assistant.failure import Failure, warn


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return 0 if _run(options) else 1
    except Failure as failure:
        warn(failure)
        return 1


def _run(options: argparse.Namespace) -> bool:
    if options.render:
        from pomelo_assistant.avatar.portrait import save_portrait

        save_portrait(options.render, options.pose, options.style, options.size)
        return True
    if options.quick_test:
        from pomelo_assistant.assistant.terminal import quick_test

        return quick_test(options.json)
    from pomelo_assistant.assistant.terminal import ask

    return ask(options.ask, options.json)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("pomelo-assistant")
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument("--ask")
    parser.add_argument("--quick-test", action="store_true")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--render")
    parser.add_argument("--pose", default="idle")
    parser.add_argument("--style", type=int)
    parser.add_argument("--size", type=int)
    return parser
