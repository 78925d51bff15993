"""Sitting on the top edge of another program's window, and riding along with it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from Xlib import X

from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.windows import EVERY_WORKSPACE
from pomelo_assistant.desktop.x11 import VANISHED, Window
from pomelo_assistant.pet.body import FRAME
from pomelo_assistant.pet.clock import Clock, Track
from pomelo_assistant.pet.conduct.habits import Habits

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

HALF_WIDTH = 0.35  # of a sitting pet, in sizes
UNSEATING = ("_NET_WM_STATE", "_NET_WM_DESKTOP", "_NET_FRAME_EXTENTS", "_GTK_FRAME_EXTENTS")


class Seat(NamedTuple):
    window: Window
    spot: Point
    offset: float  # from the window's left side


class Perch:
    def __init__(self, pet: "Pet", clock: Clock) -> None:
        self.lost = False  # its window has gone from under it, and it has yet to come down
        self.on_lost: Callable[[], None] = lambda: None
        self._pet = pet
        self._seat: Seat | None = None
        self._frame: Window = None
        self._watched: set[Window] = set()
        self._riding = Track(clock)

    @property
    def seated(self) -> bool:
        return self._seat is not None

    def find(self, habits: Habits, preferred_only: bool) -> Seat | None:
        """The nearest spot on the best window: the most preferred, and then the topmost."""
        window_is = self._pet.probe.window_is
        best, best_liking = None, len(habits.preferred) + (not preferred_only)
        for window, frame, above in self._ledges():
            seat = self._nearest_seat(window, frame, above)
            if seat and not any(window_is(name, window) for name in habits.avoid):
                likings = (n for n, name in enumerate(habits.preferred) if window_is(name, window))
                liking = next(likings, len(habits.preferred))
                if liking < best_liking:
                    best, best_liking = seat, liking
        return best

    def sit(self, seat: Seat) -> None:
        self._seat, self._frame = seat, self._outermost(seat.window)
        self._ride()

    def leave(self) -> None:
        if self._seat:
            self._riding.stop()
            self._watch(set())
        self._seat, self.lost = None, False

    def review(self) -> None:
        """Something may have moved. Not at once, as a drag sends hundreds of events a second."""
        if self._seat and not self._riding.playing:
            self._riding.after(FRAME / 3, self._ride)

    def _heard(self, event: Any) -> None:
        atom = self._pet.screen.atom
        if event.type != X.PropertyNotify or event.atom in map(atom, UNSEATING):
            self.review()

    def _ride(self) -> None:
        pet, seat, moved = self._pet, self._seat, None
        assert seat
        concerned = {self._frame}  # and the windows above, which may come to cover it
        for window, frame, above in self._ledges():
            concerned.add(window)
            if window == seat.window:
                moved = self._seat_on(window, frame, above, seat.offset)
                break
        if not moved:
            self.leave()
            self.lost = True
            self.on_lost()
            return
        self._watch(concerned)
        if moved.spot != pet.body.position:
            pet.body.place(moved.spot)
            pet.tell_state()

    def _watch(self, windows: set[Window]) -> None:
        for window in self._watched - windows:
            self._pet.surroundings.watchers.remove(window, self._heard)
        if new := windows - self._watched:
            self.review()  # for what happened before they were watched
            for window in new:
                self._pet.surroundings.watchers.add(window, self._heard)
        self._watched = windows

    def _outermost(self, window: Window) -> Window:
        """Its frame: some window managers tell the window itself only when a drag ends."""
        with suppress(*VANISHED):
            while (parent := window.query_tree().parent) != self._pet.screen.root:
                window = parent
        return window

    def _nearest_seat(self, window: Window, frame: Rect, above: Sequence[Rect]) -> Seat | None:
        body = self._pet.body
        first = min(body.ground.size, frame.width // 2)  # its legs would hide the buttons
        last = frame.width - first
        nearest = min(max(body.position.x - frame.left, first), last)
        others = range(first, last, body.ground.size // 2)
        for offset in sorted([nearest, *others], key=lambda offset: abs(offset - nearest)):
            seat = self._seat_on(window, frame, above, offset)
            if seat and body.field.feet.holds(seat.spot):
                return seat
        return None

    def _seat_on(
        self, window: Window, frame: Rect, above: Sequence[Rect], offset: float
    ) -> Seat | None:
        """None unless the whole pet would be on the screen, and in front of no other window."""
        ground = self._pet.body.ground
        half = round(HALF_WIDTH * ground.size)
        offset = min(max(offset, half), frame.width - half)
        x, y = round(frame.left + offset), frame.top
        taken = Rect(x - half, y - ground.size, x + half, y + 1)
        spot = Point(x, y)
        fits = offset >= half and ground.field_at(spot).feet.holds(spot)
        return Seat(window, spot, offset) if fits and not any(map(taken.overlap, above)) else None

    def _ledges(self) -> Iterator[tuple[Window, Rect, list[Rect]]]:
        """Each window of this workspace with its frame and the frames above it, topmost first."""
        screen = self._pet.screen
        workspace = screen.numbers(screen.root, "_NET_CURRENT_DESKTOP")
        above: list[Rect] = []
        for window, place in self._pet.surroundings.shown():
            # Some window managers keep windows mapped that they don't show.
            here = screen.numbers(window, "_NET_WM_DESKTOP") in ([], [EVERY_WORKSPACE], workspace)
            state = screen.numbers(window, "_NET_WM_STATE")
            if here and screen.atom("_NET_WM_STATE_HIDDEN") not in state:
                frame = self._framed(window, place)
                yield window, frame, above
                above.append(frame)

    def _framed(self, window: Window, place: Rect) -> Rect:
        """With the window manager's title bar, and without the shadow that GTK draws itself."""
        added, shadow = (
            [*self._pet.screen.numbers(window, name), 0, 0, 0, 0][:4]
            for name in ("_NET_FRAME_EXTENTS", "_GTK_FRAME_EXTENTS")
        )
        left, right, top, bottom = (more - less for more, less in zip(added, shadow, strict=True))
        return Rect(place.left - left, place.top - top, place.right + right, place.bottom + bottom)
