"""The order to fall silent."""

from subprocess import Popen
from threading import Event


class Stop(Event):
    """Whoever sets it kills the player too, as waking the playing thread first takes time."""

    player: Popen[bytes] | None = None

    def set(self) -> None:
        super().set()
        if player := self.player:
            player.kill()
