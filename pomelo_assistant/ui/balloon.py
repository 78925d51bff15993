"""A window shaped like a speech balloon, whose tail points at the pet."""

import math
from typing import Any

import cairo
from gi.repository import Gdk, Gtk

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.ui.placement import Placement
from pomelo_assistant.ui.theme import Theme
from pomelo_assistant.ui.widgets import Widget

WIDTH = 330  # of the conversation's, and the most that any has
PADDING, CORNER, TAIL = 14, 18, 12
MARGIN = 6  # from the edge of the work area


def measures(pet: Payload, scale: int) -> tuple[float, float, float, dict[str, float]]:
    """The pet's middle, top and feet, and its monitor's free area, in GTK's units."""
    x, feet = pet["position"]["x"], pet["position"]["y"]
    area = {side: edge / scale for side, edge in pet["area"].items()}
    return x / scale, (feet - pet["height"]) / scale, (feet + pet["size"] * 0.08) / scale, area


def left_edge(x: float, width: float, area: dict[str, float]) -> float:
    return max(min(x - width / 2, area["right"] - MARGIN - width), area["left"] + MARGIN)


class Balloon:
    def __init__(self, role: str, theme: Theme) -> None:
        self._theme = theme
        self._pet: Payload = {}
        self._tail_x = WIDTH / 2
        self._below = False
        self._laid_out: tuple[object, ...] = ()
        self.window = window = Gtk.Window(
            role=role,
            decorated=False,
            resizable=False,
            app_paintable=True,
            skip_taskbar_hint=True,
            skip_pager_hint=True,
        )
        if window.get_screen().is_composited():
            window.set_visual(window.get_screen().get_rgba_visual())
        window.add_events(Gdk.EventMask.POINTER_MOTION_MASK | Gdk.EventMask.BUTTON_PRESS_MASK)
        self._holder = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, margin=PADDING, visible=True)
        window.add(self._holder)
        self._placement = Placement(window)
        window.connect("draw", self._draw)
        window.connect("size-allocate", lambda *_: self._place())

    @property
    def is_open(self) -> bool:
        return bool(self.window.get_visible())

    def _colours(self) -> tuple[Any, Any]:
        """Of the paper and of its edge."""
        paper, edge = Gdk.RGBA(), Gdk.RGBA()
        paper.parse(self._theme.palette.paper)
        edge.parse(self._theme.palette.edge)
        return paper, edge

    def _place(self) -> None:
        x, head, feet, area = measures(self._pet, self.window.get_scale_factor())
        width, height = self.window.get_size()
        left = left_edge(x, width, area)
        above = head - area["top"]
        self._below = height > above and area["bottom"] - feet > above
        self._tail_x = min(max(x - left, CORNER + TAIL), width - CORNER - TAIL)
        top = max(feet if self._below else head - height, area["top"])
        layout = (
            self.window.get_scale_factor(),
            left,
            top,
            width,
            height,
            self._tail_x,
            self._below,
        )
        if layout != self._laid_out:
            self._laid_out = layout
            self._holder.set_margin_top(PADDING + TAIL * self._below)
            self._holder.set_margin_bottom(PADDING + TAIL * (not self._below))
            self._placement.move(round(left), round(top))
            self._cut(width, height)

    def _cut(self, width: int, height: int) -> None:
        mask = cairo.ImageSurface(cairo.FORMAT_A1, width, height)
        pen = cairo.Context(mask)
        self._outline(pen, width, height)
        pen.set_line_width(1.5)
        pen.stroke_preserve()
        pen.fill()
        region = Gdk.cairo_region_create_from_surface(mask)
        self.window.input_shape_combine_region(region)
        self.window.shape_combine_region(None if self._smooth() else region)

    def _smooth(self) -> bool:
        return bool(
            self.window.get_visual().get_depth() == 32 and self.window.get_screen().is_composited()
        )

    def _draw(self, window: Widget, pen: Any) -> None:
        paper, edge = self._colours()
        if not self._smooth():  # the cut, not the stroke, is then the outer edge
            Gdk.cairo_set_source_rgba(pen, edge)
            pen.paint()
        self._outline(pen, window.get_allocated_width(), window.get_allocated_height())
        Gdk.cairo_set_source_rgba(pen, paper)
        pen.fill_preserve()
        Gdk.cairo_set_source_rgba(pen, edge)
        pen.set_line_width(1.5)
        pen.stroke()

    def _outline(self, pen: Any, width: int, height: int) -> None:
        pen.save()
        if self._below:
            pen.transform(cairo.Matrix(yy=-1, y0=height))
        left, top, right, bottom, x = 1, 1, width - 1, height - 1 - TAIL, self._tail_x
        pen.arc(left + CORNER, bottom - CORNER, CORNER, math.pi / 2, math.pi)
        pen.arc(left + CORNER, top + CORNER, CORNER, math.pi, -math.pi / 2)
        pen.arc(right - CORNER, top + CORNER, CORNER, -math.pi / 2, 0)
        pen.arc(right - CORNER, bottom - CORNER, CORNER, 0, math.pi / 2)
        pen.line_to(x + TAIL, bottom)
        pen.curve_to(x + TAIL / 2, bottom, x + TAIL / 4, bottom + TAIL / 2, x, bottom + TAIL)
        pen.curve_to(x - TAIL / 4, bottom + TAIL / 2, x - TAIL / 2, bottom, x - TAIL, bottom)
        pen.close_path()
        pen.restore()
        pen.set_line_join(cairo.LINE_JOIN_ROUND)
