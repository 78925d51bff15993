"""The user's login session, and locking its screen."""

import os

from pomelo_assistant.desktop import applications, commands
from pomelo_assistant.desktop.bus import Remote
from pomelo_assistant.desktop.session import current_desktop
from pomelo_assistant.desktop.waiting import comes_true

SERVICE = "org.freedesktop.login1"
MANAGER = Remote("SYSTEM", SERVICE, "/org/freedesktop/login1", f"{SERVICE}.Manager", "systemd")
# The desktops that may not listen to logind: (program, package).
LOCKERS = {
    "pomelo": ("pomelo-lock", "pomelo-desktop"),
    "xfce": ("xflock4", "xfce4-session"),
    "labwc": ("swaylock", "swaylock"),
}
LOCK_SECONDS = 2


def own_session() -> Remote:
    (path,) = MANAGER.call("GetSession", "s", os.environ.get("XDG_SESSION_ID") or "auto")
    return MANAGER._replace(path=path, interface=f"{SERVICE}.Session")


def lock() -> bool:
    """Whether a locker took the request."""
    if locker := LOCKERS.get(current_desktop()):
        if not commands.available(locker[0]):
            raise commands.not_installed(*locker)
        applications.launch_command(locker[0], patient=True)
        return True
    session = own_session()
    session.call("Lock")  # only a signal, which nobody may be listening to
    return comes_true(lambda: session.get("LockedHint"), LOCK_SECONDS)
