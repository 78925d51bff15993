"""Other programs' windows, through EWMH."""

from collections.abc import Iterator
from typing import NamedTuple

from Xlib import X

from pomelo_assistant.desktop.x11 import Screen, connected
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

OWN_CLASS = "pomelo-assistant"
FURNITURE = ("DOCK", "DESKTOP", "NOTIFICATION", "SPLASH", "TOOLBAR", "MENU")
FROM_PAGER = 2  # the request is the user's own, so focus-stealing prevention lets it through
ICONIC = 3
EVERY_WORKSPACE = 0xFFFFFFFF


class OpenWindow(NamedTuple):
    id: int
    title: str
    wm_class: str
    instance: str  # the first half of WM_CLASS
    pid: int  # 0 if the window doesn't say
    app_id: str  # the desktop id that GTK and KDE programs announce, or ""
    minimized: bool
    focused: bool


def open_windows() -> list[OpenWindow]:
    """What a taskbar would show, topmost first, without our own."""
    with connected() as screen:
        return list(listed(screen))


def active_window() -> OpenWindow | None:
    """The one the user is working in. While our bubble has the focus, that is the topmost."""
    with connected() as screen:
        windows = [window for window in listed(screen) if not window.minimized]
        current = screen.numbers(screen.root, "_NET_CURRENT_DESKTOP")
        here = [w for w in windows if _workspace(screen, w) in ([], [EVERY_WORKSPACE], current)]
    return max(here, key=lambda window: window.focused, default=None)


def listed(screen: Screen) -> Iterator[OpenWindow]:
    root = screen.root
    if not screen.numbers(root, "_NET_SUPPORTED"):
        raise Failure(_("No window manager is running, so I can't see the windows."))
    stack = screen.numbers(root, "_NET_CLIENT_LIST_STACKING")
    focus = screen.numbers(root, "_NET_ACTIVE_WINDOW")
    unlisted = {screen.atom(f"_NET_WM_WINDOW_TYPE_{kind}") for kind in FURNITURE}
    unlisted.add(screen.atom("_NET_WM_STATE_SKIP_TASKBAR"))
    for number in reversed(stack or screen.numbers(root, "_NET_CLIENT_LIST")):
        window = screen.window(number)
        state = screen.numbers(window, "_NET_WM_STATE")
        marks = state + screen.numbers(window, "_NET_WM_WINDOW_TYPE")
        instance, wm_class, *_rest = (screen.text(window, "WM_CLASS") + "\0").split("\0")
        if unlisted.intersection(marks) or OWN_CLASS in (instance.lower(), wm_class.lower()):
            continue
        yield OpenWindow(
            number,
            screen.text(window, "_NET_WM_NAME") or screen.text(window, "WM_NAME"),
            wm_class,
            instance,
            next(iter(screen.numbers(window, "_NET_WM_PID")), 0),
            screen.text(window, "_GTK_APPLICATION_ID")
            or screen.text(window, "_KDE_NET_WM_DESKTOP_FILE"),
            screen.atom("_NET_WM_STATE_HIDDEN") in state,
            number in focus,
        )


def newest(screen: Screen, windows: list[OpenWindow]) -> OpenWindow:
    age = {number: n for n, number in enumerate(screen.numbers(screen.root, "_NET_CLIENT_LIST"))}
    return max(windows, key=lambda window: age.get(window.id, -1))


def activate(screen: Screen, window: OpenWindow) -> None:
    if (workspace := _workspace(screen, window)) and workspace != [EVERY_WORKSPACE]:
        screen.ask_window_manager(screen.root, "_NET_CURRENT_DESKTOP", workspace[0], X.CurrentTime)
    target = screen.window(window.id)
    screen.ask_window_manager(target, "_NET_ACTIVE_WINDOW", FROM_PAGER, X.CurrentTime)


def close(screen: Screen, window: OpenWindow) -> None:
    """The same as its close button: the program may first ask about unsaved work."""
    target = screen.window(window.id)
    screen.ask_window_manager(target, "_NET_CLOSE_WINDOW", X.CurrentTime, FROM_PAGER)


def minimize(screen: Screen, window: OpenWindow) -> None:
    screen.ask_window_manager(screen.window(window.id), "WM_CHANGE_STATE", ICONIC)


def _workspace(screen: Screen, window: OpenWindow) -> list[int]:
    return screen.numbers(screen.window(window.id), "_NET_WM_DESKTOP")
