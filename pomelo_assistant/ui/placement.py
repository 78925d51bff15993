"""Moves and focuses the bubble, also where the window manager wouldn't on its own."""

from pomelo_assistant.desktop import sway
from pomelo_assistant.ui.widgets import Timer, Widget, bring_forward

RETRY_SECONDS, MOST_TRIES = 0.02, 50


class Placement:
    def __init__(self, window: Widget) -> None:
        self._window = window
        self._corner = (0, 0)
        self._wants_focus = False
        self._tries = 0
        self._retry = Timer(self._tell_sway)
        window.connect(
            "realize", lambda _w: sway.never_focus_on_opening(window.get_window().get_xid())
        )

    def move(self, x: int, y: int) -> None:
        self._corner = (x, y)
        self._window.move(x, y)
        self._insist()

    def show(self, focus: bool) -> None:
        if focus:
            self._window.set_accept_focus(True)
            bring_forward(self._window)
        else:
            self._window.show()
        self._wants_focus = focus
        self._insist()

    def _insist(self) -> None:
        if sway.is_running():
            self._tries = 0
            self._retry.start(RETRY_SECONDS)

    def _tell_sway(self) -> None:
        if not self._window.get_visible():
            return
        self._tries += 1
        if sway.place(self._window.get_window().get_xid(), *self._corner, self._wants_focus):
            self._wants_focus = False
        elif self._tries < MOST_TRIES:
            self._retry.start(RETRY_SECONDS)
