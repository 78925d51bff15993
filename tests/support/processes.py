"""Running the real command, and waiting for what it does."""

import json
import subprocess
import sys
import time
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("pomelo-assistant"))


def pomi(*arguments, stdin="", **options):
    return subprocess.run(
        [COMMAND, *arguments], input=stdin, capture_output=True, text=True, timeout=120, **options
    )


def ask(sentence):
    """The `--json` answer to one sentence."""
    return json.loads(pomi("--ask", sentence, "--json").stdout)


def wait_for(condition, seconds=20):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value
