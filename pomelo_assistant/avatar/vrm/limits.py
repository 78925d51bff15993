"""The most that a file may ask for. Each is checked before the work that it bounds."""

from typing import NamedTuple

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _


class Limit(NamedTuple):
    most: int
    complaint: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise Failure(_(self.complaint).format(most=f"{self.most:,}"))


class Budget:
    """A limit on a sum."""

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._spent = 0.0

    def spend(self, amount: float) -> None:
        self._spent += amount
        self._limit.check(self._spent)


MIB = 2**20
FILE_MIB = Limit(512, N_("It is larger than {most} MiB."))
DESCRIPTION_MIB = Limit(32, N_("Its description is larger than {most} MiB."))
NUMBERS = Limit(200_000_000, N_("It holds more than {most} numbers."))
NODES = Limit(10_000, N_("It has more than {most} nodes."))
PIECES = Limit(10_000, N_("It has more than {most} pieces of mesh."))
BINDS = Limit(100_000, N_("It has more than {most} links between its parts."))
TRIANGLES = Limit(1_000_000, N_("It has more than {most} triangles."))
MOVES = Limit(5_000_000, N_("Its expressions move more than {most} vertices in all."))
COLLISIONS = Limit(1_000_000, N_("Its springs meet more than {most} colliders in all."))
MATERIALS = Limit(255, N_("It uses more than {most} materials."))
TEXTURE_SIDE = Limit(8192, N_("A texture is more than {most} pixels wide or high."))
PIXELS = Limit(600_000_000, N_("Its textures have more than {most} pixels in all."))
SECONDS = Limit(600, N_("It lasts more than {most} seconds."))
