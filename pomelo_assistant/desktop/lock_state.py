"""Whether the screen is locked or blanked, as logind or the desktop's screen saver tells."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pomelo_assistant.desktop.bus import PROPERTIES, Remote
from pomelo_assistant.desktop.listener import Listener

SAVERS = ("freedesktop", "gnome", "xfce", "mate", "cinnamon")
LOGIN, SESSION = "org.freedesktop.login1", "org.freedesktop.login1.Session"
OWN_SESSION = Remote("SYSTEM", LOGIN, "/org/freedesktop/login1/session/auto", PROPERTIES)
MANAGER = Remote("SYSTEM", LOGIN, "/org/freedesktop/login1", f"{LOGIN}.Manager")


class LockState:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._reports: dict[str, bool] = {}

    @property
    def locked(self) -> bool:
        return any(self._reports.values())

    def report(self, source: str, locked: bool) -> None:
        self._reports[source] = locked
        self._changed()

    def follow_savers(self, session: Listener) -> None:
        for maker in SAVERS:
            session.on(f"org.{maker}.ScreenSaver", "ActiveChanged", partial(self.report, maker))
            if self._reports.get(maker):  # that saver ended with the earlier bus
                self.report(maker, False)

    def follow_logind(self, system: Listener) -> None:
        """Signals come from the session's own path, never from its `auto` alias."""

        def found_id(variant: tuple[str, str]) -> None:
            system.ask(MANAGER, "GetSession", "s", (variant[1],), found_path)

        def found_path(path: str) -> None:
            system.on(PROPERTIES, "PropertiesChanged", heard, path)
            if "logind" in self._reports:  # it may have changed while the bus was away
                system.ask(OWN_SESSION, "GetAll", "s", (SESSION,), lambda now: heard("", now, []))

        def heard(_interface: str, changes: dict[str, Any], _dropped: list[str]) -> None:
            if "LockedHint" in changes:
                self.report("logind", bool(changes["LockedHint"][1]))

        system.ask(OWN_SESSION, "Get", "ss", (SESSION, "Id"), found_id)
