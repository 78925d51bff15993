"""The pointer moving over the pet, which X reports only while someone wants to know."""

from typing import Any

from Xlib import X

from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.drawing.window import EVENTS
from pomelo_assistant.pet.probe.sense import Sense


class Hover(Sense):
    """Told once for each part that the pointer comes to."""

    _pointer = Point(0, 0)
    _part = ""

    def review(self) -> None:
        """The pet gets a new window when its size changes."""
        self.pet.events.handling.hovered = self._heard
        events = EVENTS | X.PointerMotionMask | X.LeaveWindowMask
        self.pet.view.window.window.change_attributes(event_mask=events)

    def stop(self) -> None:
        super().stop()
        self.pet.events.handling.hovered = None
        self.pet.view.window.window.change_attributes(event_mask=EVENTS)

    def check(self) -> None:
        part = self.pet.probe.part_at(self._pointer)
        if part != self._part and not self.pet.events.handling.gripped:
            self._part = part
            self.pet.probe.interacted("hover", part, self._pointer)

    def _heard(self, event: Any) -> None:
        if event.type == X.MotionNotify:
            self._pointer = Point(event.root_x, event.root_y)
            self.check_soon()
        elif event.mode == X.NotifyNormal:  # and not a click's grab
            self.track.stop()
            self._part = ""
