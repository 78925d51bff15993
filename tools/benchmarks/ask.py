"""A whole quick `--ask`, beside a Python that only imports Gio."""

import subprocess
import sys
from functools import partial

from _desktop import COMMAND, new_user
from _timing import duration, race

GIO = "Python importing Gio"
SENTENCES = {
    "the time": "現在幾點",
    "a sum": "what is 12 times 34",
    "a reminder": "十分钟后提醒我喝水",
    "finding a file": "find the file budget",
    "3,000 characters for the model": "請告訴我" + "為什麼天空是藍色的，" * 300,
}


def main() -> None:
    run = partial(subprocess.run, capture_output=True)
    with new_user():
        commands = {name: [COMMAND, "--ask", text] for name, text in SENTENCES.items()}
        commands[GIO] = [sys.executable, "-c", "from gi.repository import Gio"]
        times = race({name: partial(run, command) for name, command in commands.items()})
    for name, seconds in times.items():
        print(f"{name}: {duration(seconds)}, {seconds / times[GIO]:.1f}x")


main()
