"""Moves and focuses the bubble, also where the window manager wouldn't on its own."""

from gi.repository import Gdk

from pomelo_assistant.desktop import sway
from pomelo_assistant.desktop.session import on_wayland
from pomelo_assistant.ui.widgets import Timer, Widget, bring_forward

RETRY_SECONDS, MOST_TRIES = 0.02, 50


class Placement:
    def __init__(self, window: Widget) -> None:
        self._window = window
        self._corner = (0, 0)
        self._wants_focus = False
        self._managed = True
        self._tries = 0
        self._retry = Timer(self._tell_sway)

    def move(self, x: int, y: int) -> None:
        self._corner = (x, y)
        self._window.move(x, y)
        self._insist()

    def show(self, focus: bool, over_fullscreen: bool) -> None:
        window = self._window
        if window.get_visible() and not focus:
            return
        if not window.get_visible() or not window.get_accept_focus():
            # sway and labwc give the keyboard to any window that they manage, whatever it asks,
            # and openbox keeps an unfocused one under a fullscreen window.
            self._prepare(focus, managed=focus or not (on_wayland() or over_fullscreen))
        if focus:
            bring_forward(window)
        else:
            window.show()
        self._wants_focus = focus
        self._insist()

    def _prepare(self, focus: bool, managed: bool) -> None:
        window = self._window
        if managed != self._managed:
            window.hide()  # a window changes kind only while it is hidden
        self._managed = managed
        window.set_properties(accept_focus=focus, focus_on_map=focus)
        window.realize()
        kind = Gdk.WindowTypeHint.DIALOG if self._managed else Gdk.WindowTypeHint.NOTIFICATION
        window.get_window().set_type_hint(kind)
        window.get_window().set_override_redirect(not self._managed)
        window.move(*self._corner)

    def _insist(self) -> None:
        if sway.is_running() and self._managed:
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
