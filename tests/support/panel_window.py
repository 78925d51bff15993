"""Shows a DownloadsPanel: panel_window.py TABLE [NAME…]

Each line of input is a list of names to start, or null, and is answered with what is on show.
"""

import json
import sys
from pathlib import Path

from pomelo_assistant.downloads import pins
from pomelo_assistant.ui.downloads_panel import DownloadsPanel, GLib, Gtk


def describe(row):
    return {
        "status": row.status.get_text(),
        "trouble": row.trouble.get_text() if row.trouble.get_visible() else "",
        "buttons": [
            b.get_accessible().get_name() for b in (row.discard, row.action) if b.props.visible
        ],
        "focused": row.action.has_focus(),
    }


def answer(*_arguments):
    if (names := json.loads(sys.stdin.readline())) is not None:
        panel.start(names)
    rows = {name: describe(row) for name, row in panel.rows.items()}
    asking = any(w.is_active() for w in Gtk.Window.list_toplevels() if isinstance(w, Gtk.Dialog))
    print(
        json.dumps({"busy": panel.busy, "finished": finished, "asking": asking, **rows}), flush=True
    )
    return True


pins.TABLE = Path(sys.argv[1])
finished = []
panel = DownloadsPanel(sys.argv[2:] or None)
panel.connect("finished", lambda _panel, success: finished.append(success))
window = Gtk.Window(child=panel, border_width=18, default_width=460)
window.show_all()
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN, answer)
Gtk.main()
