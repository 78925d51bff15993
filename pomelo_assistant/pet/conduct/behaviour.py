"""What the pet does next, and who wins: the user, the conversation, an agent, the script."""

import math
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Literal

from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.companion.server import Client
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.body import FRAME, Body, moves
from pomelo_assistant.pet.clock import Clock, Routine, Track
from pomelo_assistant.pet.conduct.callers import AGENT, ASSISTANT, NOBODY, SCRIPT, Caller, Turn
from pomelo_assistant.pet.conduct.guise import Guise
from pomelo_assistant.pet.conduct.habits import Habits
from pomelo_assistant.pet.conduct.leisure import Leisure, Senses
from pomelo_assistant.pet.conduct.modes import Modes

if TYPE_CHECKING:
    from pomelo_assistant.pet.conduct.perch import Perch

Attention = Literal["off", "listening", "thinking", "speaking", "done", "sorry"]

ITSELF = Caller(NOBODY)
LINGER_SECONDS = 15  # where the user or an agent has put it


class Behaviour:
    def __init__(
        self, body: Body, senses: Senses, clock: Clock, random: Random, perch: "Perch"
    ) -> None:
        self.attention: Attention = "off"
        self.held = False
        self.paused = True  # until it is first shown
        self.on_change: Callable[[], None] = lambda: None  # the script may have a turn now
        self.perch = perch
        self.modes = Modes(clock)
        self.leisure = Leisure(body, senses, perch, random)
        self.turn = Turn(clock, self._changed)
        self.face = Guise(body, clock, self._changed)
        self.gaze = Guise(body, clock, self._changed)
        self._body = body
        self._senses = senses
        self._clock = clock
        self._random = random
        self._track = Track(clock)
        self._telling = Track(clock)
        self._on_an_errand = False
        self._dealt_with_at = clock.now
        self._put_down_at = -math.inf
        self.modes.on_change.append(self._mode_changed)
        perch.on_lost = self._seat_lost

    @property
    def free(self) -> bool:
        return self.attention == "off" and not self.held

    @property
    def seconds_alone(self) -> float:
        """Since the user last dealt with it."""
        return self._clock.now - self._dealt_with_at if self.free else 0

    def gives_way_to(self, caller: Caller, turn: Turn) -> bool:
        conversing = self.attention != "off" and caller.rank < ASSISTANT
        return not (self.held or conversing or turn.rank > caller.rank)

    def attend(self, attention: Attention) -> None:
        if attention != self.attention:
            self.attention = attention
            # A click opens the bubble too, and the script's face is its answer to that click.
            if attention not in ("listening", "off") or self.face.turn.rank > SCRIPT:
                self.face.clear()
            # A dance that the user asked for outlasts the reply to that.
            if attention == "thinking" or self.turn.rank < ASSISTANT:
                self._user_came_or_went()

    def hold(self, held: bool) -> None:
        self.held = held
        if held:
            self.face.clear()
        self.settle_here()
        self._user_came_or_went()

    def pause(self, paused: bool) -> None:
        """Nobody can see it, so nothing is worth a frame."""
        if paused != self.paused:
            self.paused = paused
            self.gaze.clear()
            self.resume()

    def adopt(self, habits: Habits) -> None:
        if habits != self.leisure.habits:
            self.leisure.habits = habits
            self.reconsider()

    def settle_here(self) -> None:
        """It has been moved, and so is off its window and in no haste to climb another."""
        self.perch.leave()
        self._put_down_at = self._clock.now

    def put_at(self, point: Point) -> None:
        """It looks round only a frame later, as that takes the X server's time."""
        self.settle_here()
        self._body.place(point)
        self.do(seconds for seconds in [FRAME])

    def do(self, routine: Routine, caller: Caller = ITSELF) -> None:
        """Then it goes back to what it was about."""
        if not self.paused:
            self.turn.take(caller)
            self._on_an_errand = True
            self._track.play(self._after(routine))

    def resume(self) -> None:
        """Drops any errand."""
        if self.paused:
            self._end_errand()
            self._track.stop()
        else:
            self._track.play(self._after(None))

    def reconsider(self) -> None:
        """What it does in its own time has changed."""
        if self.free and not self._on_an_errand:
            self.resume()

    def outlive(self, client: Client) -> None:
        self.modes.withdraw(client)
        for turn in (self.turn, self.face.turn, self.gaze.turn):
            turn.outlive(client)

    def arrive(self) -> Routine:
        """Walks in from where it stands, and says hello."""
        feet, position = self._body.field.feet, self._body.position
        yield from moves.walk(
            self._body, feet.nearest(Point(position.x - self._body.size, position.y))
        )
        yield from moves.perform(self._body, moves.acting("wave"), 1)

    def approach(self, expression: str = "happy") -> Routine:
        """Hurries toward the pointer."""
        pointer, size = self._senses.pointer(), self._body.size
        side = math.copysign(size, self._body.position.x - pointer.x)
        target = self._body.field.feet.nearest(Point(pointer.x + side, pointer.y + size))
        self.perch.leave()
        return moves.hurry(self._body, target, expression)

    def _user_came_or_went(self) -> None:
        self._dealt_with_at = self._clock.now
        self.gaze.clear()
        self.resume()

    def _mode_changed(self) -> None:
        self._put_down_at = -math.inf
        if self.modes.agent_wants_calm and self.turn.rank < AGENT and self.free:
            self.resume()
        else:
            self.reconsider()
        self._changed()

    def _seat_lost(self) -> None:
        """It comes down at once, but not from beside an open bubble."""
        if self.free:
            self.resume()

    def _changed(self) -> None:
        """Tells a moment later, when no routine is half way through a step."""
        self._telling.after(0, lambda: self.on_change())

    def _end_errand(self) -> None:
        self._on_an_errand = False
        self.turn.end()
        self._changed()

    def _after(self, errand: Routine | None) -> Routine:
        if errand:
            yield from errand
        self._end_errand()
        if self.held:
            yield from moves.perform(self._body, moves.acting("dragged"))
        elif self.attention != "off":
            yield from self._attend()
        else:
            linger = self._put_down_at + LINGER_SECONDS - self._clock.now
            yield from self.leisure.live(self.modes.now, linger)

    def _attend(self) -> Routine:
        match self.attention:
            case "thinking":
                yield from moves.think(self._body)
            case "speaking":
                yield from moves.talk(self._body, self._random)
            case "done" | "sorry":
                expression = "happy" if self.attention == "done" else "sad"
                yield from moves.hold(self._body, Pose(expression=expression, glow=1.0), 3)
                self.attention = "listening"
        yield from self.leisure.stand(Pose(glow=1.0), math.inf)
