"""Dark mode and the accent colour: Pomelo's own settings, or else the settings portal's."""

from collections.abc import Callable
from typing import Any

from pomelo_assistant import settings
from pomelo_assistant.desktop.bus import Remote
from pomelo_assistant.desktop.listener import Listener

PORTAL = Remote(
    "SESSION",
    "org.freedesktop.portal.Desktop",
    "/org/freedesktop/portal/desktop",
    "org.freedesktop.portal.Settings",
)
NAMESPACE = "org.freedesktop.appearance"
PREFER_DARK = 1


class Appearance:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._portal: dict[str, Any] = {}

    def follow(self, session: Listener) -> None:
        session.on(PORTAL.interface, "SettingChanged", self._heard)
        session.ask(PORTAL, "ReadAll", "as", ([NAMESPACE],), self._heard_all)

    @property
    def dark(self) -> bool:
        if settings.DARK.is_set():
            return settings.DARK.get()
        return self._portal.get("color-scheme") == PREFER_DARK

    @property
    def accent(self) -> str:
        """As `#rrggbb`, or empty if the desktop has none."""
        channels = self._portal.get("accent-color", ())
        if settings.ACCENT.is_set() or not channels or not all(0 <= c <= 1 for c in channels):
            return settings.ACCENT.get()
        return "#" + bytes(round(255 * channel) for channel in channels).hex()

    def _heard_all(self, namespaces: dict[str, dict[str, tuple[str, Any]]]) -> None:
        for key, variant in namespaces.get(NAMESPACE, {}).items():
            self._heard(NAMESPACE, key, variant)

    def _heard(self, namespace: str, key: str, variant: tuple[str, Any]) -> None:
        if (namespace, key, variant[0]) in (
            (NAMESPACE, "color-scheme", "u"),
            (NAMESPACE, "accent-color", "(ddd)"),
        ):
            self._portal[key] = variant[1]
            self._changed()
