"""A script that asks Gio about desktop entries, prints JSON and exits.

It is a process of its own because Gio reads the XDG folders once and notices changes late.
"""

import gettext
import json
import sys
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
    errands: dict[str, Any] = {f.__name__: f for f in (installed, default)}
    try:
        print(json.dumps(errands[sys.argv[1]](*sys.argv[2:])))
    except GLib.Error as error:
        sys.exit(error.message)
