"""Whether the user is there, where the pointer is, and how big the screen is."""

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.pet.probe import PACE
from pomelo_assistant.pet.probe.sense import Polled, Sense

ACTIVE_SECONDS = 60  # since the last key or movement


class IdleTime(Polled):
    def read(self) -> int | None:
        idle = self.pet.surroundings.idle_time()
        return None if idle is None else int(idle)


class Activity(Polled):
    _idle: float | None = None

    def read(self) -> bool | None:
        self._idle = self.pet.surroundings.idle_time()
        return None if self._idle is None else self._idle < ACTIVE_SECONDS

    def start(self) -> None:
        self.read()
        super().start()

    def pause(self) -> float:
        """Someone who has just typed can't become inactive any sooner."""
        return max(ACTIVE_SECONDS - (self._idle or 0), 1)


class Pointer(Polled):
    def read(self) -> Payload | None:
        """XWayland knows only where it last was over an X window."""
        around = self.pet.surroundings
        return None if around.on_wayland else around.pointer()._asdict()

    def start(self) -> None:
        if not self.pet.surroundings.on_wayland:
            super().start()

    def pause(self) -> float:
        return PACE


class Lock(Sense):
    def read(self) -> bool:
        return self.pet.lock.locked


class ScreenSize(Sense):
    def read(self) -> Payload:
        wholes = [field.monitor.whole for field in self.pet.body.ground.fields]
        return {"width": max(r.right for r in wholes), "height": max(r.bottom for r in wholes)}


class WorkArea(Sense):
    def read(self) -> Payload:
        free = self.pet.body.field.monitor.free
        return {"x": free.left, "y": free.top, "width": free.width, "height": free.height}
