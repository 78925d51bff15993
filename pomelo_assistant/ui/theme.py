"""The desktop's font and its light or dark colours, for all of our windows."""

import os
from pathlib import Path
from typing import NamedTuple

from gi.repository import Gdk, Gtk, Pango

from pomelo_assistant import settings
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

DEFAULT_ACCENT = "#2fa8d8"


class Palette(NamedTuple):
    paper: str
    ink: str
    edge: str
    good: str
    bad: str


LIGHT = Palette("#ffffff", "#23262f", "#b9bfcc", "#1a7f4b", "#c62f3e")
DARK = Palette("#2a2d36", "#eef0f5", "#6a7183", "#62d797", "#ff8d96")


class Theme:
    def __init__(self) -> None:
        screen = Gdk.Screen.get_default()
        if screen is None:
            raise Failure(_("I can't open a window: there is no display."))
        self._gtk = Gtk.Settings.get_default()
        self._gtk.props.gtk_label_select_on_focus = False
        self._gtk.props.gtk_entry_select_on_focus = False
        self._always_dark = self._gtk.props.gtk_application_prefer_dark_theme
        self._font = ""
        self._styles = Gtk.CssProvider()
        self._applied: tuple[object, ...] = ()
        self.dark = False
        self.scale = 1.0
        Gtk.StyleContext.add_provider_for_screen(
            screen, self._styles, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION
        )

    @property
    def palette(self) -> Palette:
        return DARK if self.dark else LIGHT

    def apply(self, dark: bool, accent: str, scale: float) -> None:
        font = settings.FONT.get()
        wanted = (dark, accent, scale, font, self._gtk.props.gtk_theme_name)
        if wanted == self._applied:
            return
        self._applied = wanted
        if scale != self.scale:
            self._set_scale(scale)
        if font != self._font:
            self._set_font(font)
        if (dark or self._always_dark) != self._gtk.props.gtk_application_prefer_dark_theme:
            self._gtk.props.gtk_application_prefer_dark_theme = dark  # which reloads the theme
        self.dark = dark or _theme_is_dark()
        colours = self.palette._asdict() | {"accent": accent or DEFAULT_ACCENT}
        defined = "".join(f"@define-color pomi_{name} {value};" for name, value in colours.items())
        self._styles.load_from_data(
            defined.encode() + Path(__file__).with_name("style.css").read_bytes()
        )

    def _set_scale(self, scale: float) -> None:
        """By itself, GTK takes `Xft.dpi` only for fonts, and only when it starts."""
        self.scale = scale
        if "GDK_SCALE" not in os.environ:
            Gdk.Display.get_default().set_window_scale(int(scale))
            self._gtk.props.gtk_xft_dpi = round(96 * 1024 * scale / int(scale))

    def _set_font(self, font: str) -> None:
        """A family alone keeps the desktop's size."""
        self._font = font
        self._gtk.reset_property("gtk-font-name")
        if font:
            description = Pango.FontDescription.from_string(self._gtk.props.gtk_font_name)
            description.merge(Pango.FontDescription.from_string(font), True)
            self._gtk.props.gtk_font_name = description.to_string()


def _theme_is_dark() -> bool:
    """Xfce and Raspberry Pi OS go dark by changing the GTK theme."""
    found, text = Gtk.Label().get_style_context().lookup_color("theme_fg_color")
    return bool(found and text.red + text.green + text.blue > 1.5)
