"""What is seen of voice input: its button, and the level meter."""

from collections import deque
from collections.abc import Callable

import cairo
from gi.repository import Gdk, Gtk

from pomelo_assistant.avatar import microphone
from pomelo_assistant.i18n import _
from pomelo_assistant.ui.widgets import Widget, chip, named, styled, zoomed

BAR_SPACING = 5
MOST_BARS = 200


class MicrophoneButton:
    def __init__(self) -> None:
        sign = Gtk.DrawingArea()
        sign.connect("draw", self._draw)
        button = Gtk.Button(child=sign, focus_on_click=False, valign=Gtk.Align.CENTER)
        self.widget = styled(button, "pomi-microphone")

    def show_open(self, is_open: bool) -> None:
        style = self.widget.get_style_context()
        (style.add_class if is_open else style.remove_class)("pomi-open")
        self.relabel()

    def relabel(self) -> None:
        is_open = self.widget.get_style_context().has_class("pomi-open")
        name = _("That's all") if is_open else _("Talk to Pomi")
        named(self.widget, name).set_tooltip_text(name)

    def _draw(self, sign: Widget, context: cairo.Context) -> None:
        _take_colour(sign, context)
        width, height = sign.get_allocated_width(), sign.get_allocated_height()
        microphone.draw(context, width / 2, height / 2, height * 0.54)


class ListeningRow:
    """Says what is going on, beside the last moments' loudness."""

    def __init__(self, cancel: Callable[[], None]) -> None:
        self._levels: deque[float] = deque(maxlen=MOST_BARS)  # newest first
        self._doing = styled(Gtk.Label(), "pomi-faint")
        self._meter = styled(Gtk.DrawingArea(hexpand=True), "pomi-meter")
        self._meter.connect("draw", self._draw)
        self._cancel = chip("", cancel)
        self.widget = Gtk.Box(spacing=8)
        for part in (self._doing, self._meter, self._cancel):
            self.widget.add(part)

    def show(self, doing: str) -> None:
        self._levels.clear()
        self._doing.set_text(doing)
        named(self._cancel, _("Cancel")).get_child().set_text(_("Cancel"))
        self.widget.show()
        self._meter.queue_draw()

    def add_level(self, level: float) -> None:
        self._levels.appendleft(level)
        self._meter.queue_draw()

    def _draw(self, meter: Widget, context: cairo.Context) -> None:
        _take_colour(meter, context)
        step, middle = zoomed(BAR_SPACING), meter.get_allocated_height() / 2
        context.set_line_width(step * 0.6)
        context.set_line_cap(cairo.LINE_CAP_ROUND)
        places = range(meter.get_allocated_width() - step, step // 2, -step)
        for x, level in zip(places, self._levels, strict=False):
            reach = level**2 * (middle - step / 2)
            context.move_to(x + 0.5, middle - reach)
            context.line_to(x + 0.5, middle + reach)
        context.stroke()


def _take_colour(widget: Widget, context: cairo.Context) -> None:
    Gdk.cairo_set_source_rgba(
        context, widget.get_style_context().get_color(widget.get_state_flags())
    )
