"""Shows the body: paints each look once, and keeps the recent ones ready in the X server."""

import ctypes
from collections import OrderedDict

from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Frame, Painter
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.skins import Skin
from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.x11 import Screen
from pomelo_assistant.pet import instance
from pomelo_assistant.pet.body import Look
from pomelo_assistant.pet.window import Kind, PetWindow, Sprite

KEPT_SPRITES = 128
M_MMAP_THRESHOLD = -3


def _return_big_buffers_at_once() -> None:
    """Frames of many sizes would otherwise leave megabytes of holes in the heap."""
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 64 * 1024)


class View:
    def __init__(self, screen: Screen, skin: Skin, size: int) -> None:
        _return_big_buffers_at_once()
        self.frames_painted = 0
        self._screen = screen
        self._painter = Painter(load_robot())
        self._sprites: OrderedDict[Look, Sprite] = OrderedDict()
        self._skin, self.size = skin, size
        self.window = self._open()

    def restyle(self, skin: Skin, size: int) -> None:
        """Also follows a compositor that came or went, which takes another kind of window."""
        reopen = size != self.size or Kind.for_screen(self._screen) != self.window.kind
        if reopen or skin != self._skin:
            self._skin, self.size = skin, size
            while self._sprites:
                self._sprites.popitem()[1].free()
        if reopen:
            old, self.window = self.window, self._open()
            old.destroy()

    def show(self, look: Look, feet: Point) -> None:
        sprite = self._sprites.get(look)
        if sprite is None:
            sprite = self._sprites[look] = self.window.load(self.paint(look))
            if len(self._sprites) > KEPT_SPRITES:
                self._sprites.popitem(last=False)[1].free()
        self._sprites.move_to_end(look)
        self.window.show(sprite, feet)

    def paint(self, look: Look) -> Frame:
        self.frames_painted += 1
        return self._painter.paint(look.pose, self._skin, look.size, look.previous, look.blend)

    def _open(self) -> PetWindow:
        frame = self._painter.paint(Pose(), self._skin, self.size)
        reach = Rect.sized(-round(frame.feet[0]), -round(frame.feet[1]), frame.width, frame.height)
        window = PetWindow(self._screen, Kind.for_screen(self._screen), reach)
        instance.announce(self._screen, window.window)
        return window
