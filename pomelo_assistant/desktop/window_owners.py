"""Which program a window belongs to."""

from collections.abc import Sequence

from pomelo_assistant.desktop.applications import App
from pomelo_assistant.desktop.windows import OpenWindow


def owners(window: OpenWindow, apps: Sequence[App]) -> list[App]:
    """The entries with the best claim: Calc and Writer share a program, but not a window."""
    claims = [(_claim(app, window), app) for app in apps]
    best = max((claim for claim, _app in claims if any(claim)), default=None)
    return [app for claim, app in claims if claim == best]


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
