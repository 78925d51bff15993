"""How one of our processes starts another."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

# -P keeps the working folder off the import path, so a file there can't stand in for a module.
OWN_COMMAND = (sys.executable, "-P", "-m", "pomelo_assistant")
INPUT, OUTPUT, ERRORS = 0, 1, 2


def tied(*command: str) -> list[str]:
    """The kernel kills it when the thread that started it ends, however that comes about."""
    return ["setpriv", "--pdeathsig", "KILL", "--", *command]


def spawn(
    command: Sequence[str],
    files: Mapping[int, int],
    environment: Mapping[str, str] = os.environ,
    **options: Any,
) -> int:
    """Returns the process's id. The pet can't afford to import `subprocess`.

    `files` has the descriptors of ours that become its INPUT, OUTPUT or ERRORS.
    """
    no_input = (os.POSIX_SPAWN_OPEN, INPUT, os.devnull, os.O_RDONLY, 0)
    given = [(os.POSIX_SPAWN_DUP2, ours, theirs) for theirs, ours in files.items()]
    actions = given if INPUT in files else [no_input, *given]
    return os.posix_spawnp(command[0], list(command), environment, file_actions=actions, **options)
