"""What the user's hand does to the pet: a click, a right click, a drag or a hover."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from Xlib import X

from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.body import FRAME, whereabouts
from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

DRAG_AFTER = 6  # pixels; a hand shakes less than this in a click
DOUBLE_CLICK = 0.25  # seconds; it would open the bubble and close it again


class Handling:
    def __init__(self, pet: "Pet") -> None:
        self.last_touched = pet.loop.clock.now
        self.hovered: Callable[[Any], None] | None = None
        self._pet = pet
        self._part = "body"  # that is gripped
        self._grip: tuple[Point, Point] | None = None  # the pointer and the feet at the press
        self._bubble_follows = Track(pet.loop.clock)
        self._just_clicked = Track(pet.loop.clock)

    @property
    def gripped(self) -> bool:
        return self._grip is not None

    def hover(self, event: Any) -> None:
        if self.hovered and not self._grip:
            self.hovered(event)

    def press(self, event: Any) -> None:
        self.last_touched = self._pet.loop.clock.now
        if event.detail == X.Button1:
            self._grip = (Point(event.root_x, event.root_y), self._pet.body.position)
            if self._pet.probe.wants("click") or self._pet.probe.wants("drag"):
                self._part = self._pet.probe.part_at(self._grip[0])  # before the pose changes
            self._pet.view.window.spread(True)

    def move(self, event: Any) -> None:
        if not self._grip:
            self.hover(event)
            return
        pet, (pressed, feet) = self._pet, self._grip
        pointer = Point(event.root_x, event.root_y)
        if not pet.behaviour.held and math.dist(pointer, pressed) > DRAG_AFTER:
            pet.behaviour.hold(True)
            pet.play_sound("lift")
        if pet.behaviour.held:
            pet.body.place(Point(feet.x + pointer.x - pressed.x, feet.y + pointer.y - pressed.y))
            if not self._bubble_follows.playing:
                self._bubble_follows.after(FRAME, pet.tell_state)

    def release(self, event: Any) -> None:
        if event.detail == X.Button1 and self._grip:
            dragged = self._pet.behaviour.held
            if not dragged and not self._just_clicked.playing:
                self._just_clicked.after(DOUBLE_CLICK, lambda: None)
                self._pet.summon("toggle")
            self.let_go()
            self.last_touched, at = self._pet.loop.clock.now, Point(event.root_x, event.root_y)
            self._pet.probe.interacted("drag" if dragged else "click", self._part, at)
        elif event.detail == X.Button3 and not self._grip:
            self._pet.summon("menu", pointer=[event.root_x, event.root_y])

    def let_go(self) -> None:
        pet, self._grip = self._pet, None
        pet.view.window.spread(False)
        if pet.behaviour.held:
            pet.behaviour.hold(False)
            pet.play_sound("drop")
            whereabouts.save(pet.body.position)
            pet.tell_state()
            pet.check_visibility()
