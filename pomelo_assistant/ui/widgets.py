"""Small pieces that several windows use. Whatever text they are given stays plain text."""

from collections.abc import Callable
from typing import Any

from gi.repository import Gdk, GdkX11, GLib, Gtk, Pango

from pomelo_assistant.i18n import Language, desktop_language, language
from pomelo_assistant.prompting import printable

Widget = Any  # PyGObject has no types


def styled(widget: Widget, *classes: str) -> Widget:
    for name in classes:
        widget.get_style_context().add_class(name)
    return widget


def named(widget: Widget, name: str) -> Widget:
    """For screen readers."""
    widget.get_accessible().set_name(name)
    return widget


def markup(text: str, written_in: Language, **attributes: str) -> str:
    """The language picks the right regional shapes. A hyphen would falsify a wrapped file name."""
    region = (
        "zh-cn" if "zh_CN" in (written_in, written_in == "en" and desktop_language()) else "zh-tw"
    )
    more = "".join(f' {name}="{value}"' for name, value in attributes.items())
    escaped = GLib.markup_escape_text(printable(text))
    return f'<span lang="{region}" insert_hyphens="false"{more}>{escaped}</span>'


def paragraph(text: str, *classes: str) -> Widget:
    label = Gtk.Label(xalign=0, yalign=0, wrap=True, wrap_mode=Pango.WrapMode.WORD_CHAR)
    label.set_markup(markup(text, language()))
    label.set_max_width_chars(40)
    return styled(label, *classes)


def chip(text: str, clicked: Callable[[], None]) -> Widget:
    button = styled(Gtk.Button(halign=Gtk.Align.START, focus_on_click=False), "pomi-chip")
    button.add(paragraph(text))
    button.get_child().set_yalign(0.5)
    button.connect("clicked", lambda _button: clicked())
    return named(button, printable(text))


def zoomed(pixels: float) -> int:
    """A length that grows with the text, where the scale isn't a whole number."""
    return round(pixels * max(float(Gdk.Screen.get_default().get_resolution()) / 96, 1))


def bring_forward(window: Widget) -> None:
    """With the server's own time, or focus-stealing prevention would leave it unfocused."""
    window.realize()
    now = GdkX11.x11_get_server_time(window.get_window())
    window.get_window().set_user_time(now)
    if window.get_visible():
        window.get_window().move_to_current_desktop()
    window.present_with_time(now)


def on_close(window: Widget, callback: Callable[[], None]) -> None:
    """In place of destroying it."""

    def closed(*_event: object) -> bool:
        callback()
        return True

    window.connect("delete-event", closed)


class Timer:
    """Calls back once. Starting it again puts that off."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        self._source = 0

    @property
    def running(self) -> bool:
        return bool(self._source)

    def start(self, seconds: float) -> None:
        self.stop()
        self._source = GLib.timeout_add(round(seconds * 1000), self._fire)

    def stop(self) -> None:
        if self._source:
            GLib.source_remove(self._source)
        self._source = 0

    def _fire(self) -> None:
        self._source = 0
        self._callback()
