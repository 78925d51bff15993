"""What the session bus tells: the music that plays, and notifications."""

from functools import partial
from typing import Any

from jeepney import MatchRule

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop.bus import PROPERTIES, Remote, plain
from pomelo_assistant.desktop.listener import Listener
from pomelo_assistant.desktop.window_facts import LONGEST
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.noticing.bus_line import BusLine
from pomelo_assistant.pet.probe.sense import Sense

DAEMON = Remote("SESSION", "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")
MPRIS, MPRIS_PATH = "org.mpris.MediaPlayer2", "/org/mpris/MediaPlayer2"
STATUSES = ("playing", "paused", "stopped")
NOTIFICATION_SECONDS = 10  # for which one counts as showing


class _OnTheBus(Sense):
    def follow(self, listener: Listener) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """The bus has gone."""

    def start(self) -> None:
        self._line = BusLine(self.pet.loop, "SESSION", self.follow, lost=self.forget)

    def stop(self) -> None:
        super().stop()
        self._line.close()


class Media(_OnTheBus):
    """Asks and goes on, so that a frozen player can't hold up the pet."""

    _players: dict[str, Payload] | None = None

    def read(self) -> Payload | None:
        if self._players is None:
            return None
        players = [*self._players.values(), _playback({})]
        return min(players, key=lambda player: STATUSES.index(player["status"]))

    def forget(self) -> None:
        self._players = None
        self.check_soon()

    def follow(self, listener: Listener) -> None:
        def look(*_news: object) -> None:
            listener.ask(DAEMON, "ListNames", "", (), found)

        def found(services: list[str]) -> None:
            players = [name for name in services if name.startswith(f"{MPRIS}.")]
            self._players = {n: was for n, was in (self._players or {}).items() if n in players}
            for name in players:
                player = Remote("SESSION", name, MPRIS_PATH, PROPERTIES)
                listener.ask(player, "GetAll", "s", (f"{MPRIS}.Player",), partial(told, name))
            self.check_soon()

        def told(name: str, properties: dict[str, Any]) -> None:
            self._players = {**(self._players or {}), name: _playback(plain(properties))}
            self.check_soon()

        def came_or_went(name: str, *_owners: str) -> None:
            if name.startswith(MPRIS):
                look()

        listener.on(PROPERTIES, "PropertiesChanged", look, MPRIS_PATH)
        listener.on(DAEMON.interface, "NameOwnerChanged", came_or_went)
        look()


def _playback(properties: dict[str, Any]) -> Payload:
    status, about = (
        str(properties.get("PlaybackStatus")).lower(),
        plain(properties.get("Metadata", {})),
    )
    artists = about.get("xesam:artist", "")
    return {
        "status": status if status in STATUSES else "stopped",
        "title": str(about.get("xesam:title", ""))[:LONGEST],
        "artist": (", ".join(artists) if isinstance(artists, list) else str(artists))[:LONGEST],
    }


class Notification(_OnTheBus):
    """Its body, where the message or the one-time code is, is never kept."""

    _showing: Payload | None = None

    def read(self) -> Payload | None:
        return self._showing

    def follow(self, listener: Listener) -> None:
        expiry = Track(self.pet.loop.clock)

        def show(notification: Payload | None) -> None:
            self._showing = notification
            self.check_soon()

        def heard(app: str, _replaces: int, _icon: str, summary: str, *_rest: object) -> None:
            show({"app": str(app)[:LONGEST], "summary": str(summary)[:LONGEST]})
            expiry.after(NOTIFICATION_SECONDS, partial(show, None))

        service = "org.freedesktop.Notifications"
        listener.overhear(MatchRule(type="method_call", interface=service, member="Notify"), heard)
