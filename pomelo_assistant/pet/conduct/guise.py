"""A face or a gaze that is laid over whatever the body is doing."""

from collections.abc import Callable

from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.body import FRAME, Body, moves
from pomelo_assistant.pet.clock import Clock, Routine, Track
from pomelo_assistant.pet.conduct.callers import Caller, Turn

LOOK_AGAIN_SECONDS = 0.15


class Guise:
    def __init__(self, body: Body, clock: Clock, freed: Callable[[], None]) -> None:
        self.turn = Turn(clock, freed)
        self._body = body
        self._track = Track(clock)
        self._fields: dict[str, object] = {}

    def express(self, caller: Caller, expression: str, seconds: float) -> None:
        self.turn.take(caller)
        opened_eyes = {"blink": 0.0} if self._body.pose.animation == "sleep" else {}
        self._wear({"expression": expression, **opened_eyes})
        self._track.after(seconds, self.clear)

    def look(self, caller: Caller, target: Callable[[], Point], seconds: float) -> None:
        self.turn.take(caller)
        self._track.play(self._follow(target, seconds))

    def clear(self) -> None:
        self._track.stop()
        self._wear({})
        self.turn.end()

    def _follow(self, target: Callable[[], Point], seconds: float) -> Routine:
        while seconds > 0:
            shown, aim = self._body.look.pose, moves.gaze_at(self._body, target())
            gaze = _toward(shown.look_x, aim[0]), _toward(shown.look_y, aim[1])
            self._wear({"look_x": gaze[0], "look_y": gaze[1]})
            wait = min(LOOK_AGAIN_SECONDS if gaze == aim else FRAME, seconds)
            yield wait
            seconds -= wait
        self.clear()

    def _wear(self, fields: dict[str, object]) -> None:
        for name in self._fields:
            del self._body.overlay[name]
        self._fields = fields
        self._body.overlay.update(fields)


def _toward(value: float, aim: float) -> float:
    """A head takes a few frames to turn."""
    return min(max(aim, value - 0.5), value + 0.5)
