"""Shows the body: paints each look once, and keeps the recent ones ready in the X server."""

import ctypes
from collections import OrderedDict
from typing import TYPE_CHECKING

from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Frame, Painter
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.skins import Skin
from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.x11 import Screen
from pomelo_assistant.pet import instance
from pomelo_assistant.pet.body import Look
from pomelo_assistant.pet.drawing.window import Kind, PetWindow, Sprite

if TYPE_CHECKING:
    from pomelo_assistant.avatar.puppet import Puppet
    from pomelo_assistant.pet.drawing.swinging import Swinging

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
        self._robot = Painter(load_robot())
        self._puppet: Puppet | None = None
        self._swinging: Swinging | None = None
        self._passing: tuple[tuple[Look, bytes], Sprite] | None = None
        self._sprites: OrderedDict[Look, Sprite] = OrderedDict()
        self._skin, self.size = skin, size
        self.window = self._open()

    def restyle(self, skin: Skin, size: int) -> None:
        """Also follows a compositor that came or went, which takes another kind of window."""
        reopen = size != self.size or Kind.for_screen(self._screen) != self.window.kind
        if reopen or skin != self._skin:
            self._skin, self.size = skin, size
            self.forget()
        if reopen:
            old, self.window = self.window, self._open()
            old.destroy()

    def wear(self, puppet: "Puppet | None", swinging: "Swinging | None" = None) -> None:
        """None is the robot."""
        self._puppet, self._swinging = puppet, swinging
        self.forget()

    def forget(self) -> None:
        """The pictures that it has kept are out of date."""
        while self._sprites:
            self._sprites.popitem()[1].free()
        self._pass_on(None)

    def show(self, look: Look, feet: Point) -> None:
        turns = self._swinging.turns(look, feet) if self._swinging else None
        self.window.show(self._swung(look, turns) if turns else self._kept(look), feet)

    def paint(self, look: Look, turns: bytes | None = None) -> Frame:
        self.frames_painted += 1
        pose, size, previous, blend = look
        if self._puppet:
            return self._puppet.paint(pose, self._skin, size, previous, blend, turns)
        return self._robot.paint(pose, self._skin, size, previous, blend)

    def _kept(self, look: Look) -> Sprite:
        sprite = self._sprites.get(look)
        if sprite is None:
            sprite = self._sprites[look] = self.window.load(self.paint(look))
            if len(self._sprites) > KEPT_SPRITES:
                self._sprites.popitem(last=False)[1].free()
        self._sprites.move_to_end(look)
        return sprite

    def _swung(self, look: Look, turns: bytes) -> Sprite:
        """Such a picture never comes again, so only the one on show is held."""
        if self._passing and self._passing[0] == (look, turns):
            return self._passing[1]
        sprite = self.window.load(self.paint(look, turns))
        self._pass_on(((look, turns), sprite))
        return sprite

    def _pass_on(self, passing: tuple[tuple[Look, bytes], Sprite] | None) -> None:
        if self._passing:
            self._passing[1].free()
        self._passing = passing

    def _open(self) -> PetWindow:
        frame = self._robot.paint(Pose(), self._skin, self.size)
        reach = Rect.sized(-round(frame.feet[0]), -round(frame.feet[1]), frame.width, frame.height)
        window = PetWindow(self._screen, Kind.for_screen(self._screen), reach)
        instance.announce(self._screen, window.window)
        return window
