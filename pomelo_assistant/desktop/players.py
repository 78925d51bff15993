"""Music and video players, through MPRIS."""

from contextlib import suppress
from typing import NamedTuple

from pomelo_assistant.desktop import bus
from pomelo_assistant.failure import Failure

MPRIS = "org.mpris.MediaPlayer2"
STATUSES = ("Playing", "Paused", "Stopped")


class Player(NamedTuple):
    """A player as it was when it was looked at."""

    service: str
    status: str
    title: str = ""
    track: str = ""  # differs between any two tracks
    position: int = 0

    def send(self, method: str) -> None:
        with suppress(bus.Absent):
            _remote(self.service).call(method)

    def now(self) -> "Player":
        return look_at(self.service)


def running() -> list[Player]:
    """Playing ones first, then paused ones. One that doesn't answer is left out."""
    found = []
    for service in sorted(bus.services("SESSION")):
        if service.startswith(f"{MPRIS}."):
            with suppress(Failure):
                found.append(look_at(service))
    return sorted(found, key=lambda player: STATUSES.index(player.status))


def look_at(service: str) -> Player:
    try:
        facts = _remote(service).get_all()
    except bus.Absent:  # some players quit when they stop
        return Player(service, "Stopped")
    about = bus.plain(facts.get("Metadata", {}))
    return Player(
        service,
        next((status for status in STATUSES if status == facts.get("PlaybackStatus")), "Stopped"),
        str(about.get("xesam:title", "")),
        str([about.get(key) for key in ("mpris:trackid", "xesam:url", "xesam:title")]),
        facts.get("Position", 0),
    )


def _remote(service: str) -> bus.Remote:
    return bus.Remote("SESSION", service, "/org/mpris/MediaPlayer2", f"{MPRIS}.Player", seconds=2)
