"""The pet's X window: it takes no focus, and clicks beside the outline go through."""

import os
from itertools import chain
from typing import Any, NamedTuple

from Xlib import X, Xatom, Xutil
from Xlib.ext import shape

from pomelo_assistant.avatar.painter import Frame
from pomelo_assistant.desktop import sway
from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.windows import EVERY_WORKSPACE, OWN_CLASS
from pomelo_assistant.desktop.x11 import Screen, Window
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.drawing import wire

EVENTS = X.ButtonPressMask | X.ButtonReleaseMask | X.Button1MotionMask


class Kind(NamedTuple):
    smooth: bool  # a compositor blends the edges; without one they are cut
    managed: bool  # Wayland compositors frame a dock and pin it down, so there it bypasses them

    @classmethod
    def for_screen(cls, screen: Screen) -> "Kind":
        wayland = screen.is_wayland()
        owner = screen.display.get_selection_owner(screen.atom(compositor_selection(screen)))
        return cls(bool(wayland or owner) and _alpha_visual(screen) is not None, not wayland)


class Sprite(NamedTuple):
    """A frame that the X server holds, so that showing it again costs no drawing."""

    picture: Any
    mask: Any
    requests: tuple[bytes, ...]  # that show it
    slide: tuple[int, int]  # of the window, for legs that hang over an edge or a clip that leaps
    height: int  # of what is drawn above the feet

    def free(self) -> None:
        self.picture.free()
        self.mask.free()


class PetWindow:
    def __init__(self, screen: Screen, kind: Kind, reach: Rect) -> None:
        """`reach` is the window, measured from the feet."""
        self.kind = kind
        self.reach = reach
        self._screen = screen
        self._depth = 32 if kind.smooth else screen.display.screen().root_depth
        if self._depth not in (24, 32) or not screen.display.has_extension("SHAPE"):
            raise Failure(_("Pomi needs a display with 24-bit colour and the SHAPE extension."))
        visual = _alpha_visual(screen) if kind.smooth else screen.display.screen().root_visual
        self._colormap = screen.root.create_colormap(visual, X.AllocNone)
        self.window: Window = screen.root.create_window(
            *(0, 0, reach.width, reach.height, 0, self._depth, X.InputOutput, visual),
            colormap=self._colormap,
            border_pixel=0,
            override_redirect=not kind.managed,
            event_mask=EVENTS,
        )
        self._brush = self.window.create_gc(foreground=0, graphics_exposures=False)
        bitmap = self.window.create_pixmap(1, 1, 1)
        self._mask_brush = bitmap.create_gc(graphics_exposures=False)
        bitmap.free()
        self._sprite: Sprite | None = None
        self._corner: tuple[int, int] | None = None
        self._spread = False
        self.shown = False

    @property
    def drawn_height(self) -> int | None:
        return self._sprite.height if self._sprite else None

    def load(self, frame: Frame) -> Sprite:
        x, y = -self.reach.left - round(frame.feet[0]), -self.reach.top - round(frame.feet[1])
        right = x - max(0, min(x, self.reach.width - frame.width))
        down = y - max(0, min(y, self.reach.height - frame.height))
        x, y = x - right, y - down
        picture = self.window.create_pixmap(self.reach.width, self.reach.height, self._depth)
        if self.kind.smooth:
            picture.fill_rectangle(self._brush, 0, 0, self.reach.width, self.reach.height)
        mask = self.window.create_pixmap(frame.width, frame.height, 1)
        whole = Rect.sized(0, 0, frame.width, frame.height)
        placed = Rect.sized(x, y, frame.width, frame.height)
        for strip in chain(
            wire.put_image(picture.id, self._brush.id, placed, self._depth, frame.pixels),
            wire.put_image(mask.id, self._mask_brush.id, whole, 1, frame.mask),
        ):
            wire.send(self._screen.display, [strip])
        number, shaper = self.window.id, self._screen.display.display.get_extension_major("SHAPE")
        outline = shape.SK.Input if self.kind.smooth else shape.SK.Bounding
        requests = (
            wire.set_background(number, picture.id),
            wire.set_outline(shaper, number, outline, x, y, mask.id),
            wire.clear(number),
        )
        return Sprite(picture, mask, requests, (right, down), frame.feet[1] - frame.bounds[1])

    def show(self, sprite: Sprite, feet: Point) -> None:
        """Place, outline and picture go to the server together, and only those that changed."""
        right, down = sprite.slide
        corner = round(feet.x) + self.reach.left + right, round(feet.y) + self.reach.top + down
        if self._spread:
            self._draw_at(corner, sprite)
            return
        requests = [wire.move(self.window.id, *corner)] if corner != self._corner else []
        if sprite is not self._sprite:
            requests += sprite.requests
        if requests:
            self._corner, self._sprite = corner, sprite
            wire.send(self._screen.display, requests)
        if not self.shown:
            self.shown = True
            self._introduce()
            self.window.map()

    def spread(self, spread: bool) -> None:
        """For a drag: sway stops telling an unmanaged window of a pointer that has outrun it."""
        if self.kind.managed or not self.kind.smooth or not sway.is_running():
            return
        self._spread, self._sprite, self._corner = spread, None, None
        self.window.change_attributes(background_pixel=0)
        if spread:
            whole = self._screen.root.get_geometry()
            self.window.configure(x=0, y=0, width=whole.width, height=whole.height)
            self.window.shape_mask(shape.SO.Set, shape.SK.Input, 0, 0, X.NONE)
        else:
            self.window.configure(width=self.reach.width, height=self.reach.height)

    def hide(self) -> None:
        if self.shown:
            self.shown = False
            self.window.unmap()

    def lift(self) -> None:
        """No window manager keeps an unmanaged window on top."""
        if not self.kind.managed:
            self.window.configure(stack_mode=X.Above)

    def destroy(self) -> None:
        for resource in (self._brush, self._mask_brush, self._colormap):
            resource.free()
        self.window.destroy()

    def _draw_at(self, corner: tuple[int, int], sprite: Sprite) -> None:
        if (corner, sprite) != (self._corner, self._sprite):
            size = (self.reach.width, self.reach.height)
            if self._corner:
                self.window.clear_area(*self._corner, *size)
            self.window.copy_area(self._brush, sprite.picture, 0, 0, *size, *corner)
            self._corner, self._sprite = corner, sprite

    def _introduce(self) -> None:
        """Before each mapping, as a window manager wipes the state of a hidden window."""
        screen, window = self._screen, self.window
        window.set_wm_class(OWN_CLASS, OWN_CLASS.capitalize())
        window.set_wm_hints(flags=Xutil.InputHint, input=0)
        window.set_wm_normal_hints(flags=Xutil.USPosition)
        screen.set_text(window, "_NET_WM_NAME", _("Pomi"))
        # wlroots would give the keyboard to an unmanaged dock.
        kind = "DOCK" if self.kind.managed else "NOTIFICATION"
        screen.set_atoms(window, "_NET_WM_WINDOW_TYPE", [f"_NET_WM_WINDOW_TYPE_{kind}"])
        states = ("ABOVE", "STICKY", "SKIP_TASKBAR", "SKIP_PAGER")
        screen.set_atoms(window, "_NET_WM_STATE", [f"_NET_WM_STATE_{state}" for state in states])
        for name, number in {
            "_NET_WM_DESKTOP": EVERY_WORKSPACE,
            "_NET_WM_PID": os.getpid(),
            "_COMPTON_SHADOW": 0,
        }.items():
            window.change_property(screen.atom(name), Xatom.CARDINAL, 32, [number])


def compositor_selection(screen: Screen) -> str:
    return f"_NET_WM_CM_S{screen.display.get_default_screen()}"


def _alpha_visual(screen: Screen) -> int | None:
    depths = screen.display.screen().allowed_depths
    return next((v.visual_id for d in depths if d.depth == 32 for v in d.visuals), None)
