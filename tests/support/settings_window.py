"""Shows a SettingsWindow on a pins table: settings_window.py TABLE

Each line of input is a method and its arguments, or null, and is answered with what is on show.
"""

import json
import sys
from pathlib import Path

from pomelo_assistant.downloads import pins
from pomelo_assistant.ui.preferences.window import Gtk, SettingsWindow
from pomelo_assistant.ui.theme import Theme
from pomelo_assistant.ui.widgets import GLib


class Pet:
    def act(self, _action, sound):
        played.append(sound)


def mapped(widget):
    if widget.get_mapped():
        yield widget
        for child in widget.get_children() if isinstance(widget, Gtk.Container) else ():
            yield from mapped(child)


def name(widget):
    return (widget.get_ancestor(Gtk.ComboBox) or widget).get_accessible().get_name()


def answer(*_arguments):
    if call := json.loads(sys.stdin.readline()):
        getattr(settings, call[0])(*call[1:])
    widgets = list(mapped(settings.window))
    focus = settings.window.get_focus()
    shown = {
        "open": bool(widgets) and settings.window.is_active(),
        "busy": settings.busy,
        "played": played,
        "focus": name(focus) if focus else None,
        "text": "\n".join(w.get_text() for w in widgets if isinstance(w, Gtk.Label | Gtk.Entry)),
        "on": [
            name(w)
            for w in widgets
            if isinstance(w, Gtk.Switch | Gtk.RadioButton) and w.get_active()
        ],
    }
    print(json.dumps(shown), flush=True)
    return True


pins.TABLE = Path(sys.argv[1])
played = []
Theme().apply(False, "", 1)
settings = SettingsWindow(Pet(), lambda: {"dark": False, "accent": "", "hotkey_grabbed": True})
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_LOW, GLib.IO_IN, answer)
Gtk.main()
