"""What the window tools do: find the windows a name means, act, and see what came of it."""

import os
from collections.abc import Callable

from pomelo_assistant.desktop import windows
from pomelo_assistant.desktop.app_names import find_open_app
from pomelo_assistant.desktop.applications import installed
from pomelo_assistant.desktop.session import on_wayland
from pomelo_assistant.desktop.waiting import comes_true
from pomelo_assistant.desktop.window_owners import owners
from pomelo_assistant.desktop.windows import OpenWindow
from pomelo_assistant.desktop.x11 import Screen, connected
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools.outcome import Result
from pomelo_assistant.tools.wording import one_line, sentences

MOST_LISTED = 8


def find(name: str) -> tuple[str, list[OpenWindow]]:
    """What to call it, and all of that program's windows, or else the one with that title."""
    visible = _visible()
    if app := find_open_app(name):
        apps = installed()
        label, found = app.name, [w for w in visible if app in owners(w, apps)]
    else:
        wanted = name.strip().casefold()
        exact = [w for w in visible if wanted in (w.title.casefold(), w.wm_class.casefold())]
        found = (exact or [w for w in visible if wanted in w.title.casefold()])[: bool(wanted)]
        label = one_line(found[0].title or name) if found else name
    if not found:
        missing = _("No “{name}” window is open.")
        if on_wayland():
            missing = _("I don't see a “{name}” window.")
        raise Failure(sentences(missing.format(name=label), _blind_spot()))
    return label, found


def switch_to(name: str) -> Result:
    label, found = find(name)
    with connected() as screen:
        target = windows.newest(screen, found)
    if target.focused:
        return Result(_("You're already in {name}.").format(name=label))
    if not _act(windows.activate, [target], lambda left: any(w.focused for w in left)):
        raise Failure(_("{name} wouldn't come to the front.").format(name=label))
    return Result(_("Switched to {name}.").format(name=label))


def close(name: str) -> Result:
    label, found = find(name)
    if not _act(windows.close, found, lambda left: not left):
        message = _("I asked {name} to close, but it's still open. It may be asking you to save.")
        raise Failure(message.format(name=label))
    return Result(sentences(_("Closed {name}.").format(name=label), _blind_spot()))


def minimize(name: str) -> Result:
    label, found = find(name)
    if all(window.minimized for window in found):
        return Result(_("{name} is already minimized.").format(name=label))
    if not _act(windows.minimize, found, lambda left: all(w.minimized for w in left)):
        raise Failure(_("{name} wouldn't minimize.").format(name=label))
    return Result(_("Minimized {name}.").format(name=label))


def describe_all() -> Result:
    visible = _visible()
    if not visible:
        return Result(sentences(_("I don't see any open windows."), _blind_spot()))
    lines = [_("These windows are open:"), *(f"• {_describe(w)}" for w in visible[:MOST_LISTED])]
    if active := windows.active_window():
        lines[0] = sentences(_("You're in {name}.").format(name=_program(active)), lines[0])
    if len(visible) > MOST_LISTED:
        lines.append(_("…and {count} more.").format(count=len(visible) - MOST_LISTED))
    return Result("\n".join([*lines, _blind_spot()]).strip())


def _act(
    request: Callable[[Screen, OpenWindow], None],
    targets: list[OpenWindow],
    done: Callable[[list[OpenWindow]], bool],
) -> bool:
    """Sends each target the request, then waits for `done` to hold of those that are left."""
    numbers = {target.id for target in targets}
    with connected() as screen:
        for target in targets:
            request(screen, target)
        return comes_true(lambda: done([w for w in windows.listed(screen) if w.id in numbers]))


def _visible() -> list[OpenWindow]:
    if on_wayland() and not os.environ.get("DISPLAY"):
        raise Failure(_blind_spot())
    return windows.open_windows()


def _blind_spot() -> str:
    return _("Under Wayland I can't see native windows, only X11 ones.") if on_wayland() else ""


def _program(window: OpenWindow) -> str:
    apps = owners(window, installed())
    return apps[0].name if apps else one_line(window.wm_class or window.title)


def _describe(window: OpenWindow) -> str:
    program, title = _program(window), one_line(window.title)
    return title if program.casefold() in title.casefold() else f"{program} — {title}".strip(" —")
