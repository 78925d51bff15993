"""The flat form of a .vrma animation: evenly spaced rows of numbers, for any figure."""

from collections.abc import Sequence
from typing import NamedTuple

from pomelo_assistant.avatar import sections

FORMAT = b"pomiclp1"
RATE = 20  # rows a second, about: as often as the pet is drawn


class Clip(NamedTuple):
    """The first row is at 0 and the last at `seconds`. A row is these floats:

    - the hips' shift from rest, in heights of the hips (x, y, z);
    - where the eyes look, in degrees toward the figure's left and upward;
    - a quaternion (x, y, z, w) for each of `bones`, in VRM's normalised space;
    - a weight for each of `expressions`.
    """

    seconds: float
    bones: Sequence[str]
    expressions: Sequence[str]
    rows: bytes | memoryview

    def pack(self) -> bytes:
        return sections.join(FORMAT, self[:3], bytes(self.rows))

    @classmethod
    def unpack(cls, packed: sections.Packed) -> "Clip":
        """Raises ValueError if what `pack` made has been damaged."""
        (seconds, bones, expressions), (rows,) = sections.split(FORMAT, packed)
        return cls(seconds, bones, expressions, rows)
