"""One picture of the screen: from the X server, or under Wayland from the desktop's portal."""

import os
import secrets
import select
import time
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from PIL import ImageGrab

from pomelo_assistant.desktop import monitors, pictures
from pomelo_assistant.desktop.bus import Remote, plain
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.desktop.listener import Listener
from pomelo_assistant.desktop.session import on_wayland
from pomelo_assistant.desktop.x11 import connected
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

PORTAL = Remote(
    "SESSION",
    "org.freedesktop.portal.Desktop",
    "/org/freedesktop/portal/desktop",
    "org.freedesktop.portal.Screenshot",
    "xdg-desktop-portal",
)
PORTAL_SECONDS = 60  # it may ask the user itself


def needs_portal() -> bool:
    """XWayland would give a black frame."""
    if on_wayland():
        return True
    with connected() as screen:
        return screen.is_wayland()


def by_x11() -> bytes:
    """Of the monitor that the pointer is on, as all of them would shrink past reading."""
    with connected() as screen:
        pointer = screen.root.query_pointer()
        wholes = [monitor.whole for monitor in monitors.monitors(screen)]
    place = Point(pointer.root_x, pointer.root_y)
    left, top, right, bottom = next((whole for whole in wholes if whole.holds(place)), wholes[0])
    return pictures.fitted(ImageGrab.grab((left, top, right, bottom), xdisplay=""))


def check_portal() -> None:
    try:
        PORTAL.get("version")
    except Failure as cause:
        message = _("Under Wayland I need the desktop's screenshot portal to see. {cause}")
        raise Failure(message.format(cause=cause)) from cause


def by_portal(cancelled: Event) -> bytes:
    check_portal()
    asked_at = time.time()
    address = urlsplit(_request(cancelled).get("uri", ""))
    if address.scheme != "file":
        raise Failure(_("The desktop didn't let me take a picture of the screen."))
    path = Path(os.fsdecode(unquote_to_bytes(address.path)))
    content = path.read_bytes()
    if path.stat().st_mtime > asked_at - 1:  # an older one wasn't made for us
        path.unlink()
    return pictures.fitted_file(content)


def _request(cancelled: Event) -> dict[str, Any]:
    """The portal answers the connection that asked, and forgets the request if that closes."""
    answers: list[dict[str, Any]] = []
    options = {"handle_token": ("s", f"pomi{secrets.token_hex(8)}"), "interactive": ("b", False)}
    deadline = time.monotonic() + PORTAL_SECONDS
    with closing(Listener("SESSION")) as bus:
        bus.on(
            "org.freedesktop.portal.Request",
            "Response",
            lambda _code, results: answers.append(plain(results)),
        )
        bus.ask(PORTAL, "Screenshot", "sa{sv}", ("", options), lambda _request: None)
        while not answers and not cancelled.is_set() and time.monotonic() < deadline:
            select.select([bus], [], [], 0.05)
            bus.drain()
    return answers[0] if answers else {}
