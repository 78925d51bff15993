"""The GTK windows. Importing this package connects GTK to the X server."""

import os
from importlib import import_module

import gi

gi.require_versions({"Gtk": "3.0", "Gdk": "3.0", "GdkX11": "3.0", "Pango": "1.0"})


def _connect() -> None:
    """X11 even under Wayland, where a window couldn't place itself beside the pet."""
    from gi.repository import GLib

    GLib.set_prgname("pomelo-assistant")
    users_choice = os.environ.pop("GDK_BACKEND", None)
    os.environ["GDK_BACKEND"] = "x11"
    import_module("gi.repository.Gtk")
    del os.environ["GDK_BACKEND"]  # the programs that Pomi opens must not inherit it
    if users_choice is not None:
        os.environ["GDK_BACKEND"] = users_choice


_connect()
