"""What the pet can tell of the screen: the pointer, idleness and other windows' places."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from Xlib import X

from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.windows import OWN_CLASS
from pomelo_assistant.desktop.x11 import VANISHED, Screen, Window
from pomelo_assistant.pet.loop import Loop
from pomelo_assistant.pet.noticing.watchers import Watchers

BACKDROP = ("DESKTOP", "DOCK", "NOTIFICATION")


class Surroundings:
    def __init__(self, screen: Screen, loop: Loop) -> None:
        self.on_wayland = screen.is_wayland()
        self.watchers = Watchers(screen, loop.clock)
        self._screen = screen
        self._loop = loop
        self._followed: Window = None
        self._idle_time: Callable[[], float | None] | None = None

    def pointer(self) -> Point:
        found = self._screen.root.query_pointer()
        return Point(found.root_x, found.root_y)

    def idle_time(self) -> float | None:
        """Seconds since the last key or movement, or None where nothing tells."""
        self._idle_time = self._idle_time or self._idle_source()
        return self._idle_time()

    def idle_seconds(self) -> float:
        return self.idle_time() or 0

    def covered(self) -> list[Rect]:
        return [place for _window, place in self.shown()]

    def fullscreen_on(self, monitor: Rect) -> bool:
        """Whether the monitor's top window fills it, and not merely by being maximized."""
        screen = self._screen
        for window, place in self.shown():
            if place.overlap(monitor):
                self.watchers.move(_ignore, self._followed, window)  # it may leave fullscreen
                self._followed = window
                state = screen.numbers(window, "_NET_WM_STATE")
                if screen.atom("_NET_WM_STATE_FULLSCREEN") in state:
                    return True
                maximized = screen.atom("_NET_WM_STATE_MAXIMIZED_VERT") in state
                return place.overlap(monitor) == monitor and not maximized
        return False

    def pomi_has_the_keys(self) -> bool:
        """Whether what is typed now goes to the bubble or the chat window."""
        active = self._screen.numbers(self._screen.root, "_NET_ACTIVE_WINDOW")
        with suppress(*VANISHED):
            return any(
                self.is_ours(window)
                and self._screen.text(window, "WM_WINDOW_ROLE") in ("bubble", "chat")
                and window.get_attributes().map_state == X.IsViewable  # a closed one stays named
                for window in map(self._screen.window, filter(None, active))
            )
        return False

    def is_ours(self, window: Window) -> bool:
        return self._screen.text(window, "WM_CLASS").startswith(OWN_CLASS + "\0")

    def shown(self) -> Iterator[tuple[Window, Rect]]:
        """Topmost first."""
        screen = self._screen
        backdrop = {screen.atom(f"_NET_WM_WINDOW_TYPE_{kind}") for kind in BACKDROP}
        stack = screen.numbers(screen.root, "_NET_CLIENT_LIST_STACKING")
        for window in map(screen.window, reversed(stack)):
            with suppress(*VANISHED):
                if (
                    window.get_attributes().map_state == X.IsViewable
                    and backdrop.isdisjoint(screen.numbers(window, "_NET_WM_WINDOW_TYPE"))
                    and not self.is_ours(window)
                ):
                    size, corner = window.get_geometry(), screen.root.translate_coords(window, 0, 0)
                    yield window, Rect.sized(corner.x, corner.y, size.width, size.height)

    def _idle_source(self) -> Callable[[], float | None]:
        screen = self._screen
        if self.on_wayland:
            from pomelo_assistant.desktop.wayland_idle import CompositorIdle, MutterIdle

            try:
                compositor = CompositorIdle()
            except OSError:
                return MutterIdle().seconds

            def readable() -> None:
                try:
                    compositor.drain()
                except OSError:
                    self._loop.selector.unregister(compositor)

            self._loop.watch(compositor, readable)
            return compositor.seconds
        if screen.display.has_extension("MIT-SCREEN-SAVER"):
            return lambda: screen.root.screensaver_query_info().idle / 1000
        return lambda: None


def _ignore(_event: Any) -> None:
    """`ScreenEvents` looks at every window's."""
