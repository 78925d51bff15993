"""The pet's right-click menu."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gi.repository import Gdk, GLib, Gtk

from pomelo_assistant.i18n import _
from pomelo_assistant.prompting import printable
from pomelo_assistant.ui.widgets import Timer, Widget

IDLE_SECONDS = 15  # under Wayland, a click on a native window doesn't close it
MOST_AGENTS = 4


class Item(NamedTuple):
    label: str
    chosen: Callable[[], None] | None = None  # without it, the item only tells something
    checked: bool | None = None


def agent_items(names: list[str]) -> list[Item | None]:
    """So that the user can always see who is listening."""
    items = [
        Item(_("Agent connected: {name}").format(name=printable(name, one_line=True)))
        if name
        else Item(_("An agent is connected"))
        for name in names[:MOST_AGENTS]
    ]
    if more := names[MOST_AGENTS:]:
        items.append(Item(_("…and {count} more").format(count=len(more))))
    return [None, *items] if items else []


def pop_up(items: Iterable[Item | None], x: int, y: int, closed: Callable[[], None]) -> Widget:
    """None is a separator. Returns None if another program holds the pointer."""
    menu = Gtk.Menu()
    for item in items:
        menu.append(_entry(item) if item else Gtk.SeparatorMenuItem())
    idle = Timer(menu.popdown)
    idle.start(IDLE_SECONDS)
    menu.connect("event-after", lambda *_: idle.start(IDLE_SECONDS))
    menu.connect("hide", lambda _menu: closed())
    menu.show_all()
    root = Gdk.get_default_root_window()
    scale, place = root.get_scale_factor(), Gdk.Rectangle()
    place.x, place.y, place.width, place.height = x // scale, y // scale, 1, 1
    # The click went to the pet's process, and GTK wants an event to take the grab from.
    click = Gdk.Event.new(Gdk.EventType.BUTTON_RELEASE)
    click.set_device(root.get_display().get_default_seat().get_pointer())
    menu.popup_at_rect(root, place, Gdk.Gravity.SOUTH_EAST, Gdk.Gravity.NORTH_WEST, click)
    return menu if menu.get_mapped() else None


def _entry(item: Item) -> Widget:
    if item.checked is None:
        entry = Gtk.MenuItem(label=item.label, sensitive=item.chosen is not None)
    else:
        entry = Gtk.CheckMenuItem(label=item.label, active=item.checked)
    entry.connect("activate", lambda _entry: GLib.idle_add(item.chosen))
    return entry
