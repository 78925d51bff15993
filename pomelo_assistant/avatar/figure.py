"""The flat mesh-and-skeleton form that the rasterizer draws, and its cache file."""

import json
import mmap
import struct
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from pomelo_assistant import places, storage
from pomelo_assistant.avatar._rasterizer import Mesh
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

Part = Literal["head", "ear", "body"]

_FORMAT = b"pomifig1"
# The format, a checksum of the rest, and the sizes of the vertices and the triangles after it.
# The file ends with the bones and the surfaces as JSON.
_HEADER = struct.Struct("<8s3I")
_ROBOT_SOURCES = ("figure.py", "modelling.py", "proportions.py", "robot.py")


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

    def __init__(self, packed: bytes | mmap.mmap) -> None:
        """Takes what `pack` made, and raises ValueError if that has been damaged."""
        content = memoryview(packed)
        if len(content) < _HEADER.size:
            raise ValueError("the figure is cut short")
        form, checksum, vertex_bytes, triangle_bytes = _HEADER.unpack_from(content)
        body = content[_HEADER.size :]
        if form != _FORMAT or checksum != zlib.crc32(body):
            raise ValueError("the figure is damaged, or of another version")
        end = vertex_bytes + triangle_bytes
        bones, surfaces = json.loads(bytes(body[end:]))
        self.vertices, self.triangles = body[:vertex_bytes], body[vertex_bytes:end]
        self.bones = [Bone(*bone) for bone in bones]
        self.surfaces = [Surface(*surface) for surface in surfaces]
        self.materials = sorted({surface.material for surface in self.surfaces})
        self.mesh = Mesh(
            self.vertices,
            self.triangles,
            b"".join(struct.pack("i3f", bone.parent, *bone.pivot) for bone in self.bones),
            b"".join(
                struct.pack("3I", each.triangles, self.materials.index(each.material), each.group)
                for each in self.surfaces
            ),
        )


def pack(vertices: bytes, triangles: bytes, bones: list[Bone], surfaces: list[Surface]) -> bytes:
    body = vertices + triangles + json.dumps([bones, surfaces]).encode()
    return _HEADER.pack(_FORMAT, zlib.crc32(body), len(vertices), len(triangles)) + body


def load_robot(refinements: int = 0) -> Figure:
    """Each refinement makes four times as many triangles, for large pictures."""
    sources = b"".join(Path(__file__).with_name(name).read_bytes() for name in _ROBOT_SOURCES)
    path = places.cache() / f"robot{refinements}-{zlib.crc32(sources):08x}.figure"
    with suppress(OSError, ValueError), path.open("rb") as file:
        return Figure(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    packed = _build_robot(refinements)
    with suppress(OSError):  # Without a cache, the next start only has to build it again.
        for stale in path.parent.glob(f"robot{refinements}-*.figure"):
            stale.unlink()
        storage.replace_file(path, packed)
    return Figure(packed)


def _build_robot(refinements: int) -> bytes:
    """In a child, so that numpy never takes up room in the pet."""
    import subprocess

    command = [sys.executable, "-P", "-m", "pomelo_assistant.avatar.robot", str(refinements)]
    child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if child.returncode:
        cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        message = _("I couldn't build my 3D model: {cause}")
        raise Failure(message.format(cause=cause or child.returncode))
    return child.stdout
