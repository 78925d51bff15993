"""The window itself: a list of pages beside the one on show, under a banner for failures."""

from pathlib import Path

from gi.repository import Atk, Gdk, Gtk, Pango

from pomelo_assistant.i18n import _, language
from pomelo_assistant.ui.preferences.rows import button, column, label, line, say
from pomelo_assistant.ui.widgets import Widget, named, styled, zoomed

WIDTH, HEIGHT = 760, 600


class Frame:
    def __init__(self) -> None:
        styles = Gtk.CssProvider()
        styles.load_from_data(Path(__file__).with_name("style.css").read_bytes())
        over_the_panels = Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION + 1
        Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), styles, over_the_panels)
        self._pages = Gtk.Stack(hexpand=True, vexpand=True)
        self._entries: dict[str, Widget] = {}
        self._sidebar = named(
            styled(Gtk.ListBox(width_request=zoomed(168)), "pomi-sidebar"), _("Pages")
        )
        self._sidebar.set_selection_mode(Gtk.SelectionMode.BROWSE)
        self._sidebar.connect("row-selected", self._selected)
        self._sidebar.connect("focus", _one_tab_stop)

        self._failure = label("")
        dismiss = button(_("Got it"), lambda: self.report(None))
        self._banner = styled(line(self._failure, dismiss, spacing=12), "pomi-banner")
        self._banner.get_accessible().set_role(Atk.Role.ALERT)
        self._banner.set_no_show_all(True)
        dismiss.show()

        self.window = styled(Gtk.Window(title=_("Pomi Settings"), role="settings"), "pomi-settings")
        self.window.add(line(self._sidebar, column(self._banner, self._pages)))
        self.window.set_position(Gtk.WindowPosition.CENTER)
        room = Gdk.Display.get_default().get_monitor(0).get_workarea()
        self.window.set_default_size(
            min(zoomed(WIDTH), room.width), min(zoomed(HEIGHT), room.height - 40)
        )

    def add_page(self, name: str, icon: str, groups: list[tuple[str, Widget]]) -> None:
        content = styled(column(spacing=22), "pomi-content")
        for heading, card in groups:
            content.add(column(label(heading, "pomi-heading"), named(card, heading or _(name))))
        scroller = Gtk.ScrolledWindow(child=content, hscrollbar_policy=Gtk.PolicyType.NEVER)
        content.set_focus_vadjustment(scroller.get_vadjustment())
        self._pages.add_named(scroller, name)
        entry = line(Gtk.Image(icon_name=icon), Gtk.Label(label=_(name)), spacing=12)
        self._entries[name] = named(Gtk.ListBoxRow(child=entry, name=name), _(name))
        self._sidebar.add(self._entries[name])

    def finish(self) -> None:
        self.window.get_child().show_all()
        if language() != "en":
            _write_in(self.window, Pango.Language.from_string(language()))
        self.turn_to(next(iter(self._entries)))

    def turn_to(self, name: str) -> None:
        self._sidebar.select_row(self._entries[name])
        self._entries[name].grab_focus()

    def report(self, failure: str | None) -> None:
        say(self._failure, failure)
        named(self._banner, failure or "").set_visible(bool(failure))

    def _selected(self, _sidebar: Widget, entry: Widget) -> None:
        if entry:
            self._pages.set_visible_child_name(entry.get_name())


def _one_tab_stop(sidebar: Widget, _direction: object) -> None:
    """Tab goes on to the page. It would otherwise turn every page on its way down the list."""
    if any(entry.is_focus() for entry in sidebar.get_children()):
        sidebar.stop_emission_by_name("focus")


def _write_in(widget: Widget, written: Widget) -> None:
    """Pomelo's language may not be the locale's, and it picks the characters' regional shapes."""
    widget.get_pango_context().set_language(written)
    if isinstance(widget, Gtk.Container):
        widget.forall(_write_in, written)
