"""Shows that the microphone is open. It is a window of its own, which no avatar or mode hides."""

import math

import cairo
from Xlib import X
from Xlib.ext import shape

from pomelo_assistant.avatar import microphone
from pomelo_assistant.desktop.windows import OWN_CLASS
from pomelo_assistant.desktop.x11 import Screen
from pomelo_assistant.pet.drawing import wire

ROLE = "microphone-badge"
WAITING, RECORDING = (0.95, 0.52, 0.05), (0.88, 0.16, 0.2)
LARGEST = 200  # pixels, so that the picture fits in one request


class Badge:
    def __init__(self, screen: Screen, size: int, recording: bool) -> None:
        """Red while it records a sentence, and orange while it only waits for its name."""
        self.size = size = min(size, LARGEST)
        self._display = screen.display
        self._corner: tuple[int, int] | None = None
        root, depth = screen.root, screen.display.screen().root_depth
        picture, outline = root.create_pixmap(size, size, depth), root.create_pixmap(size, size, 1)
        brush, pen = picture.create_gc(), outline.create_gc(foreground=0)
        pixels = _painted(size, RECORDING if recording else WAITING)
        picture.put_image(brush, 0, 0, size, size, X.ZPixmap, depth, 0, pixels)
        outline.fill_rectangle(pen, 0, 0, size, size)
        pen.change(foreground=1)
        outline.fill_arc(pen, -1, -1, size + 1, size + 1, 0, 360 * 64)
        self._window = window = root.create_window(
            0, 0, size, size, 0, depth, background_pixmap=picture, override_redirect=True
        )
        window.shape_mask(shape.SO.Set, shape.SK.Bounding, 0, 0, outline)
        window.shape_rectangles(shape.SO.Set, shape.SK.Input, 0, 0, 0, [])  # clicks go through
        window.set_wm_class(OWN_CLASS, OWN_CLASS.capitalize())
        screen.set_text(window, "WM_WINDOW_ROLE", ROLE)
        screen.set_atoms(window, "_NET_WM_WINDOW_TYPE", ["_NET_WM_WINDOW_TYPE_NOTIFICATION"])
        for resource in (brush, pen, picture, outline):
            resource.free()

    def show(self, left: int, top: int) -> None:
        if (left, top) != self._corner:
            wire.send(self._display, [wire.move(self._window.id, left, top)])
            if self._corner is None:
                self._window.map()
            self._corner = (left, top)

    def lift(self) -> None:
        self._window.configure(stack_mode=X.Above)

    def destroy(self) -> None:
        self._window.destroy()


def _painted(size: int, colour: tuple[float, float, float]) -> bytes:
    surface = cairo.ImageSurface(cairo.FORMAT_RGB24, size, size)
    context = cairo.Context(surface)
    context.set_source_rgb(1, 1, 1)
    context.paint()
    context.set_source_rgb(*colour)
    context.arc(size / 2, size / 2, size * 0.44, 0, math.tau)
    context.fill()
    context.set_source_rgb(1, 1, 1)
    microphone.draw(context, size / 2, size / 2, size * 0.56)
    surface.flush()
    return bytes(surface.get_data())
