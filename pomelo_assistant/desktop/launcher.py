"""A script that starts a program, watches it for a moment, and prints its exit status or null.

    launcher.py LONGEST ENOUGH entry FILE [URI…]
    launcher.py LONGEST ENOUGH command WORD…

The watch lasts LONGEST seconds, or until the program has kept a connection for ENOUGH of them.
It is a process of its own because a program whose parent has gone can leave us no zombie. The
user waits for every import here.
"""

import os
import sys
import time
from contextlib import suppress
from typing import Any

from gi.repository import Gio, GLib

PAUSE = 0.01


def entry(path: str, *uris: str) -> int:
    keys = GLib.KeyFile()
    keys.load_from_file(path, GLib.KeyFileFlags.NONE)
    os.environ["GIO_LAUNCHED_DESKTOP_FILE"] = path  # as Gio would: it tells whose a window is
    # Without its file name, an entry is started by its Exec line, where a failure shows.
    return _start(Gio.DesktopAppInfo.new_from_keyfile(keys), list(uris))


def command(*words: str) -> int:
    line = " ".join(map(GLib.shell_quote, words))
    return _start(Gio.AppInfo.create_from_commandline(line, None, 0), [])


def _start(program: Any, uris: list[str]) -> int:
    os.setsid()  # so that closing our terminal doesn't close the program
    os.chdir(GLib.get_home_dir())
    flags = GLib.SpawnFlags
    quiet = flags.STDOUT_TO_DEV_NULL | flags.STDERR_TO_DEV_NULL
    started: list[int] = []
    program.launch_uris_as_manager(
        uris,
        None,
        flags.SEARCH_PATH | flags.DO_NOT_REAP_CHILD | quiet,
        None,
        None,
        lambda _program, pid, _data: started.append(pid),
        None,
    )
    return started[0]


def watch(pid: int, longest: float, enough: float) -> int | None:
    """A program that stays connected has found its libraries, and a display or a bus."""
    connected = 0  # looks in a row; counting them, not the time, allows for a busy machine
    for _look in range(round(longest / PAUSE)):
        connected = connected + 1 if _has_socket(pid) else 0
        if connected * PAUSE > enough:
            break
        time.sleep(PAUSE)
        ended, status = os.waitpid(pid, os.WNOHANG)
        if ended:
            return os.waitstatus_to_exitcode(status)
    return None


def _has_socket(pid: int) -> bool:
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        return any(os.readlink(each).startswith("socket:") for each in descriptors)  # noqa: PTH115
    return False


if __name__ == "__main__":
    longest, enough, kind, *arguments = sys.argv[1:]
    try:
        pid = entry(*arguments) if kind == "entry" else command(*arguments)
    except GLib.Error as error:
        sys.exit(error.message)
    except TypeError:  # how PyGObject reports an entry whose program is gone
        sys.exit("No such file or directory")
    status = watch(pid, float(longest), float(enough))
    print("null" if status is None else status, flush=True)
    os._exit(0)  # unloading gi would only delay the reply
