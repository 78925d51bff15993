"""Running a fixed program: no shell, a time limit, and a failure that names the cause."""

import os
import shutil
from typing import TYPE_CHECKING

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

if TYPE_CHECKING:
    from subprocess import CompletedProcess

SECONDS = 5.0


class Failed(Failure):
    """A program or a service said no."""

    def __init__(self, program: str, cause: str) -> None:
        super().__init__(_("{program} failed: {cause}").format(program=program, cause=cause))
        self.gist = cause.rpartition(": ")[2]  # without the paths and functions that lead up to it


def available(program: str) -> bool:
    return shutil.which(program) is not None


def run(
    *command: str, package: str, seconds: float = SECONDS, name: str = "", localized: bool = False
) -> str:
    """What the program printed: untranslated, so that it can be parsed, unless `localized`."""
    done = finished(*command, package=package, seconds=seconds, name=name, localized=localized)
    return done.stdout.decode(errors="replace").strip()


def finished(
    *command: str, package: str, seconds: float = SECONDS, name: str = "", localized: bool = False
) -> "CompletedProcess[bytes]":
    """A failure calls the program `name`, and if it is missing says to install `package`."""
    import subprocess  # the pet loads this module, and seldom runs anything

    program = name or command[0]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
            env=None if localized else {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""},
        )
    except FileNotFoundError:
        raise not_installed(program, package) from None
    except subprocess.TimeoutExpired:
        raise no_answer(program, seconds) from None
    if done.returncode:
        raise Failed(program, last_words(done))
    return done


def last_words(done: "CompletedProcess[bytes]") -> str:
    complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return complaint or ending(done.returncode)


def ending(status: int) -> str:
    message = _("killed by signal {number}") if status < 0 else _("exit status {number}")
    return message.format(number=abs(status))


def not_installed(program: str, package: str) -> Failure:
    message = _("{program} isn't installed. Install the package {package} and I can do it.")
    return Failure(message.format(program=program, package=package))


def no_answer(program: str, seconds: float) -> Failure:
    message = _("{program} didn't answer within {seconds:g} seconds.")
    return Failure(message.format(program=program, seconds=seconds))
