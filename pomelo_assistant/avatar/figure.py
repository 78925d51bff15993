"""The flat mesh-and-skeleton form that the rasterizer draws, and its cache file."""

import struct
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from pomelo_assistant import places, storage
from pomelo_assistant.avatar import sections
from pomelo_assistant.avatar._rasterizer import Mesh
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

Part = Literal["head", "ear", "body"]

_FORMAT = b"pomifig2"
_ROBOT_SOURCES = ("figure.py", "robot/mesh.py", "robot/modelling.py", "robot/proportions.py")


class Bone(NamedTuple):
    name: str
    parent: int  # -1 for none
    pivot: Sequence[float]


class Surface(NamedTuple):
    """A run of triangles. Lines are drawn between groups; group 0 has no outline."""

    triangles: int
    material: str
    group: int
    part: Part


class Figure:
    """About one unit tall, in a T-pose on the origin, facing +Z with its left toward +X."""

    def __init__(self, packed: sections.Packed) -> None:
        """Takes what `pack` made, and raises ValueError if that has been damaged."""
        (bones, surfaces), (self.vertices, self.triangles) = sections.split(_FORMAT, packed)
        self.bones = [Bone(*bone) for bone in bones]
        self.surfaces = [Surface(*surface) for surface in surfaces]
        self.materials = sorted({surface.material for surface in self.surfaces})
        self.mesh = Mesh(
            self.vertices,
            self.triangles,
            pack_bones(self.bones),
            b"".join(
                struct.pack("3I", each.triangles, self.materials.index(each.material), each.group)
                for each in self.surfaces
            ),
        )


def pack(vertices: bytes, triangles: bytes, bones: list[Bone], surfaces: list[Surface]) -> bytes:
    return sections.join(_FORMAT, [bones, surfaces], vertices, triangles)


def pack_bones(bones: Sequence[Bone]) -> bytes:
    return b"".join(struct.pack("i3f", bone.parent, *bone.pivot) for bone in bones)


def load_robot(refinements: int = 0) -> Figure:
    """Each refinement makes four times as many triangles, for large pictures."""
    sources = b"".join((Path(__file__).parent / name).read_bytes() for name in _ROBOT_SOURCES)
    path = places.cache() / f"robot{refinements}-{zlib.crc32(sources):08x}.figure"
    with suppress(OSError, ValueError):
        return Figure(sections.mapped(path))
    packed = _build_robot(refinements)
    with suppress(OSError):  # Without a cache, the next start only has to build it again.
        for stale in path.parent.glob(f"robot{refinements}-*.figure"):
            stale.unlink()
        storage.replace_file(path, packed)
    return Figure(packed)


def _build_robot(refinements: int) -> bytes:
    """In a child, so that numpy never takes up room in the pet."""
    import subprocess

    command = [sys.executable, "-P", "-m", "pomelo_assistant.avatar.robot.mesh", str(refinements)]
    child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if child.returncode:
        cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        message = _("I couldn't build my 3D model: {cause}")
        raise Failure(message.format(cause=cause or child.returncode))
    return child.stdout
