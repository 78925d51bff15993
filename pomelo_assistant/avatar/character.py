"""The flat form of a VRM avatar, which `vrm/` writes and the painter draws.

Everything is in the rest pose and in one space: the soles on y = 0, the top of the head at 1, the
hips over the origin, the face toward +Z and its left toward +X. No bone has a rotation of its own
at rest, so every position and direction here is in that space. Colours are linear, from 0 to 1.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pomelo_assistant.avatar import sections
from pomelo_assistant.avatar.figure import Bone, Part

FORMAT = b"pomivrm2"
MAX_SURFACES = 255

Numbers = Sequence[float]
Wrap = Literal["repeat", "clamp", "mirror"]
Override = Literal["none", "block", "blend"]


class Texture(NamedTuple):
    width: int
    height: int
    texels: bytes | memoryview  # B, G, R, A from the top left; sRGB, not premultiplied
    wrap_u: Wrap = "repeat"
    wrap_v: Wrap = "repeat"


class Paint(NamedTuple):
    """An MToon 1.0 material. An unlit one has the same shade as colour, and the same textures."""

    colour: Numbers = (1, 1, 1, 1)
    shade: Numbers = (1, 1, 1)
    texture: int = -1  # -1 for none
    shade_texture: int = -1
    shift: float = 0
    toony: float = 0.9
    emission: Numbers = (0, 0, 0)
    alpha: Literal["opaque", "mask", "blend"] = "opaque"
    cutoff: float = 0.5
    writes_depth: bool = False  # when it blends
    two_sided: bool = False
    uv: Numbers = (1, 1, 0, 0)  # the scale in u and v, then the offset
    outline_width: float = 0
    outline: Numbers = (0, 0, 0)
    outline_lighting: float = 1
    sheen: int = -1  # a texture of its matcap and rim light, by normal
    sheen_mask: int = -1
    scroll: Numbers = (0, 0)  # sides of the texture a second, in u and v


class Patch(NamedTuple):
    """A run of triangles. Patches are drawn in their order, so those that blend come last."""

    triangles: int
    paint: int
    part: Part


class Expression(NamedTuple):
    morphs: Sequence[tuple[int, float]] = ()  # a morph and its weight, 1 being all of it
    colours: Sequence[tuple[int, str, Numbers]] = ()  # a paint, its field and the target value
    binary: bool = False
    override_blink: Override = "none"
    override_look: Override = "none"
    override_mouth: Override = "none"


class Gaze(NamedTuple):
    """Each range is the largest input in degrees, then what it gives: degrees or a weight."""

    kind: Literal["bone", "expression"] = "bone"
    inner: Numbers = (90, 10)
    outer: Numbers = (90, 10)
    down: Numbers = (90, 10)
    up: Numbers = (90, 10)


class Collider(NamedTuple):
    """A capsule, or a sphere if both ends are the same."""

    bone: int
    start: Numbers
    end: Numbers
    radius: float


class Joint(NamedTuple):
    """A spring bone. Stiffness and gravity are speeds, so they are scaled with the figure."""

    bone: int
    tail: Numbers
    stiffness: float
    drag: float
    gravity: Numbers  # its direction times its power
    radius: float
    colliders: Sequence[int] = ()
    centre: int = -1  # the bone whose movement gives it no inertia


class Constraint(NamedTuple):
    kind: Literal["roll", "aim", "rotation"]
    bone: int
    source: int
    weight: float = 1
    axis: Numbers = (1, 0, 0)  # to roll about or aim with
    frame: Numbers = (0, 0, 0, 1)  # a quaternion that carries the source's turn over to the bone


class Character(NamedTuple):
    vertices: bytes | memoryview  # of modelling.VERTEX
    triangles: bytes | memoryview  # three uint32 each, anticlockwise from the front
    bones: Sequence[Bone]  # parents first; a humanoid bone has its VRM 1.0 name and others ""
    patches: Sequence[Patch]
    paints: Sequence[Paint]
    textures: Sequence[Texture] = ()
    # Each is an array of a vertex (uint32) and what is added to its position and normal (6 floats).
    morphs: Sequence[bytes | memoryview] = ()
    expressions: Mapping[str, Expression] = {}
    gaze: Gaze = Gaze()
    colliders: Sequence[Collider] = ()
    joints: Sequence[Joint] = ()
    constraints: Sequence[Constraint] = ()  # each after those that move its source
    about: Mapping[str, Any] = {}  # its name, authors and licence

    def pack(self) -> bytes:
        """Raises ValueError for a NaN outside the arrays."""
        textures = [each._replace(texels="")._asdict() for each in self.textures]  # type: ignore[arg-type]
        arrays = [self.vertices, self.triangles, *(each.texels for each in self.textures)]
        described = self._asdict() | {"textures": textures}
        for array in ("vertices", "triangles", "morphs"):
            del described[array]
        return sections.join(FORMAT, described, *map(bytes, (*arrays, *self.morphs)))

    @classmethod
    def unpack(cls, packed: sections.Packed) -> "Character":
        """Raises ValueError if what `pack` made has been damaged."""
        described, (vertices, triangles, *arrays) = sections.split(FORMAT, packed)
        return cls(
            vertices,
            triangles,
            [Bone(*each) for each in described["bones"]],
            [Patch(*each) for each in described["patches"]],
            [Paint(*each) for each in described["paints"]],
            [Texture(**each | {"texels": arrays.pop(0)}) for each in described["textures"]],
            arrays,
            {name: Expression(*each) for name, each in described["expressions"].items()},
            Gaze(*described["gaze"]),
            [Collider(*each) for each in described["colliders"]],
            [Joint(*each) for each in described["joints"]],
            [Constraint(*each) for each in described["constraints"]],
            described["about"],
        )
