"""The one exception that users are meant to see, and all that goes to standard error.

A desktop keeps that in a log, which may be on a full disk, and which people pass on to others.
"""

import os
import sys
from contextlib import suppress

# Their messages name only code. Any other may quote a question, a title or a file.
QUOTED = (AttributeError, ImportError, NameError, TypeError)

_reported: set[str] = set()


class Failure(Exception):
    """Something could not be done. The message is translated and names the cause."""


def warn(message: object) -> None:
    _print(f"pomelo-assistant: {message}")


def report_fault(fault: BaseException | None = None) -> None:
    """Tells where an unexpected exception came from: by default, the one being handled.

    Each is told once, and with its message only on a terminal.
    """
    fault = fault or sys.exception()
    lines = ["Traceback (most recent call last):"]
    step = fault.__traceback__ if fault else None
    while step:  # the traceback module would cost the pet memory
        code = step.tb_frame.f_code
        lines.append(f'  File "{code.co_filename}", line {step.tb_lineno}, in {code.co_name}')
        step = step.tb_next
    report = "\n".join([*lines, type(fault).__name__])
    if report not in _reported:
        _reported.add(report)
        if isinstance(fault, QUOTED) or os.isatty(2):
            report += f": {fault}"
        elif isinstance(fault, OSError) and fault.errno:
            report += f": {os.strerror(fault.errno)}"
        _print(report)


def _print(text: str) -> None:
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)
