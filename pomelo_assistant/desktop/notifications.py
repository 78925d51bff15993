"""Desktop notifications."""

from html import escape

from pomelo_assistant.desktop.bus import Remote
from pomelo_assistant.i18n import _

SERVICE = "org.freedesktop.Notifications"
SERVER = Remote("SESSION", SERVICE, "/org/freedesktop/Notifications", SERVICE)
UNTIL_DISMISSED = 0
NO_ACTIONS: list[str] = []
NO_HINTS: dict[str, object] = {}


def notify(title: str, text: str) -> None:
    if "body-markup" in SERVER.call("GetCapabilities")[0]:
        text = escape(text, quote=False)
    fields = (_("Pomi"), 0, "pomelo-assistant", title, text, NO_ACTIONS, NO_HINTS, UNTIL_DISMISSED)
    SERVER.call("Notify", "susssasa{sv}i", *fields)
