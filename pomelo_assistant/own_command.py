"""How one of our processes starts another."""

import sys

# -P keeps the working folder off the import path, so a file there can't stand in for a module.
OWN_COMMAND = (sys.executable, "-P", "-m", "pomelo_assistant")


def tied(*command: str) -> list[str]:
    """The kernel kills it when the thread that started it ends, however that comes about."""
    return ["setpriv", "--pdeathsig", "KILL", "--", *command]
