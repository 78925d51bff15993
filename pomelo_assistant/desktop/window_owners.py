"""Which program a window belongs to."""

import os
from collections.abc import Sequence
from pathlib import Path

from pomelo_assistant.desktop.applications import App
from pomelo_assistant.desktop.windows import OpenWindow


def owners(window: OpenWindow, apps: Sequence[App]) -> list[App]:
    """The entries with the best claim: Calc and Writer share a program, but not a window."""
    claims = [(_claim(app, window), app) for app in apps]
    best = max((claim for claim, _app in claims if any(claim)), default=None)
    entry = _started_from(window.pid)
    # An entry that names its class may share its process with others, as a browser's web apps do.
    return [
        app for claim, app in claims if claim == best or (app.path, app.wm_class) == (entry, "")
    ]


def _started_from(pid: int) -> str | None:
    """The desktop entry that started this very process, and not just its parent."""
    try:
        variables = os.fsdecode(Path(f"/proc/{pid}/environ").read_bytes()).split("\0")
    except OSError:
        return None
    environment = dict(variable.partition("=")[::2] for variable in variables)
    if environment.get("GIO_LAUNCHED_DESKTOP_FILE_PID") != str(pid):
        return None
    return environment.get("GIO_LAUNCHED_DESKTOP_FILE")


def _claim(app: App, window: OpenWindow) -> tuple[bool, ...]:
    """The signs that it is this program's, the surest first."""
    marks = {window.wm_class.lower(), window.instance.lower()} - {""}
    last_word = app.id.replace("_", ".").rpartition(".")[2]  # org.gnome.Nautilus, a snap's vlc_vlc
    return (
        window.app_id == app.id,
        "" != app.wm_class == window.instance,
        "" != app.wm_class == window.wm_class,
        app.wm_class.lower() in marks,
        app.id.lower() in marks,
        last_word.lower() in marks,
        app.executable.lower() in marks,
    )
