"""What the pet can tell of the screen: the pointer, idleness and other windows' places."""

from collections.abc import Iterator
from contextlib import suppress

from Xlib import X, error

from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.windows import OWN_CLASS
from pomelo_assistant.desktop.x11 import VANISHED, Screen, Window

BACKDROP = ("DESKTOP", "DOCK", "NOTIFICATION")


class Surroundings:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._followed: Window = None
        # Under Wayland, X hears only of what is typed into X programs.
        self._knows_idleness = (
            screen.display.has_extension("MIT-SCREEN-SAVER") and not screen.is_wayland()
        )

    def pointer(self) -> Point:
        found = self._screen.root.query_pointer()
        return Point(found.root_x, found.root_y)

    def idle_seconds(self) -> float:
        return self._screen.root.screensaver_query_info().idle / 1000 if self._knows_idleness else 0

    def covered(self) -> list[Rect]:
        return [place for _window, place in self._shown()]

    def fullscreen_on(self, monitor: Rect) -> bool:
        """Whether the monitor's top window fills it, and not merely by being maximized."""
        screen = self._screen
        for window, place in self._shown():
            if place.overlap(monitor):
                self._follow(window)
                state = screen.numbers(window, "_NET_WM_STATE")
                if screen.atom("_NET_WM_STATE_FULLSCREEN") in state:
                    return True
                maximized = screen.atom("_NET_WM_STATE_MAXIMIZED_VERT") in state
                return place.overlap(monitor) == monitor and not maximized
        return False

    def pomi_has_the_keys(self) -> bool:
        """Whether what is typed now goes to the bubble or the chat window."""
        active = self._screen.numbers(self._screen.root, "_NET_ACTIVE_WINDOW")
        return any(
            self._is_ours(window)
            and self._screen.text(window, "WM_WINDOW_ROLE") in ("bubble", "chat")
            for window in map(self._screen.window, filter(None, active))
        )

    def _follow(self, window: Window) -> None:
        """Asks for its events, which tell when it enters or leaves fullscreen."""
        if window != self._followed:
            gone = error.CatchError(error.BadWindow)
            if self._followed:
                self._followed.change_attributes(event_mask=0, onerror=gone)
            self._followed = window
            events = X.PropertyChangeMask | X.StructureNotifyMask
            window.change_attributes(event_mask=events, onerror=gone)

    def _is_ours(self, window: Window) -> bool:
        return self._screen.text(window, "WM_CLASS").startswith(OWN_CLASS + "\0")

    def _shown(self) -> Iterator[tuple[Window, Rect]]:
        """Topmost first."""
        screen = self._screen
        backdrop = {screen.atom(f"_NET_WM_WINDOW_TYPE_{kind}") for kind in BACKDROP}
        stack = screen.numbers(screen.root, "_NET_CLIENT_LIST_STACKING")
        for window in map(screen.window, reversed(stack)):
            with suppress(*VANISHED):
                if (
                    window.get_attributes().map_state == X.IsViewable
                    and backdrop.isdisjoint(screen.numbers(window, "_NET_WM_WINDOW_TYPE"))
                    and not self._is_ours(window)
                ):
                    size, corner = window.get_geometry(), screen.root.translate_coords(window, 0, 0)
                    yield window, Rect.sized(corner.x, corner.y, size.width, size.height)
