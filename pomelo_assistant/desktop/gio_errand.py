"""A script that asks Gio about desktop entries, or starts one, prints JSON and exits.

It is a process of its own because Gio reads the XDG folders once and notices changes late,
and because a program whose parent has gone can leave us no zombie.
"""

import errno
import gettext
import json
import os
import shlex
import sys
import time
from pathlib import Path
from typing import Any

from gi.repository import Gio, GLib

GROUP = "Desktop Entry"
DOMAIN_KEYS = ("X-Ubuntu-Gettext-Domain", "X-GNOME-Gettext-Domain")


def installed() -> list[list[Any]]:
    return sorted(_describe(entry) for entry in Gio.AppInfo.get_all() if entry.should_show())


def default(mime_type: str) -> list[Any] | None:
    entry = Gio.AppInfo.get_default_for_type(mime_type, False)
    return _describe(entry) if entry else None


def launch(seconds: str, path: str, *uris: str) -> None:
    try:
        # Without its file name, an entry is started by its Exec line, where a failure shows.
        entry = Gio.DesktopAppInfo.new_from_keyfile(_keys(path))
    except TypeError:  # how PyGObject reports an entry whose program is gone
        sys.exit(os.strerror(errno.ENOENT))
    os.environ["GIO_LAUNCHED_DESKTOP_FILE"] = path  # as Gio would: it tells whose a window is
    _start(entry, list(uris), float(seconds))


def command(seconds: str, *words: str) -> None:
    _start(Gio.AppInfo.create_from_commandline(shlex.join(words), None, 0), [], float(seconds))


def _start(entry: Any, uris: list[str], seconds: float) -> None:
    """Exits with an error if the program does within `seconds`."""
    os.setsid()  # so that closing our terminal doesn't close the program
    os.chdir(Path.home())
    flags = GLib.SpawnFlags
    quiet = flags.STDOUT_TO_DEV_NULL | flags.STDERR_TO_DEV_NULL
    started: list[int] = []
    entry.launch_uris_as_manager(
        uris,
        None,
        flags.SEARCH_PATH | flags.DO_NOT_REAP_CHILD | quiet,
        None,
        None,
        lambda _entry, pid, _data: started.append(pid),
        None,
    )
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        ended, status = os.waitpid(started[0], os.WNOHANG)
        if ended and status:
            sys.exit(f"exit status {os.waitstatus_to_exitcode(status)}")
        if ended:
            return
        time.sleep(0.005)


def _describe(entry: Any) -> list[Any]:
    """The fields of an `App`."""
    keys = _keys(entry.get_filename())
    domain = next(filter(None, map(entry.get_string, DOMAIN_KEYS)), "")
    return [
        entry.get_id().removesuffix(".desktop"),
        _translations(keys, "Name", domain) or [entry.get_name()] * 3,
        _translations(keys, "GenericName", domain),
        list(filter(None, (entry.get_categories() or "").split(";"))),
        _program(entry.get_commandline() or ""),
        entry.get_startup_wm_class() or "",
        entry.get_filename(),
    ]


def _program(line: str) -> str:
    try:
        words = GLib.shell_parse_argv(line)[1]
    except GLib.Error:
        return ""
    return next((Path(w).name for w in words if "=" not in w and Path(w).name != "env"), "")


def _translations(keys: Any, key: str, domain: str) -> list[str]:
    try:
        english = keys.get_string(GROUP, key)
    except GLib.Error:
        return []
    found = [english]
    for language in ("zh_TW", "zh_CN"):
        text = keys.get_locale_string(GROUP, key, language)
        found.append(_from_catalog(text, domain, language) if domain and text == english else text)
    return found


def _from_catalog(text: str, domain: str, language: str) -> str:
    """Ubuntu moves an entry's translations into its language packs."""
    for shared in GLib.get_system_data_dirs():
        for folder in (f"{shared}/locale", f"{shared}/locale-langpack"):
            if gettext.find(domain, folder, [language]):
                return gettext.translation(domain, folder, [language]).gettext(text)
    return text


def _keys(path: str) -> Any:
    keys = GLib.KeyFile()
    keys.load_from_file(path, GLib.KeyFileFlags.KEEP_TRANSLATIONS)
    return keys


if __name__ == "__main__":
    errands: dict[str, Any] = {f.__name__: f for f in (installed, default, launch, command)}
    try:
        print(json.dumps(errands[sys.argv[1]](*sys.argv[2:])))
    except GLib.Error as error:
        sys.exit(error.message)
