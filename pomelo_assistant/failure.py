"""The one exception that users are meant to see."""

import sys


class Failure(Exception):
    """Something could not be done. The message is translated and names the cause."""


def warn(message: object) -> None:
    print(f"pomelo-assistant: {message}", file=sys.stderr, flush=True)
