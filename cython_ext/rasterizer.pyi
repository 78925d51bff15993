"""Draws a skinned mesh as an outlined, toon-shaded picture. Bad input raises ValueError."""

from collections.abc import Iterable, Sequence

from pomelo_assistant.avatar.figure import Bone
from pomelo_assistant.avatar.stances import Stance

_Array = bytes | memoryview

class Texture:
    """Read-only B, G, R, A texels. Each way it wraps by "repeat", "clamp" or "mirror"."""

    texels: _Array
    width: int
    height: int
    def __init__(
        self, texels: _Array, width: int, height: int, wrap_u: str = ..., wrap_v: str = ...
    ) -> None: ...

class Material:
    """`ramp` is 256 colours, from facing away from the light to facing it. A texture multiplies it.

    If it is `two_toned`, each colour's top byte mixes `shade_texture` (0) with `texture` (255),
    and a missing one is white. `alpha` is "opaque", "mask", "blend" or "blend with depth". `uv` is
    a scale and an offset for each axis. A `hull` is drawn on the back faces, which it pushes out
    by its `swell`. A `sheen` is light that is added by the way a surface faces (see sheen.pxi),
    times the `sheen_mask`, which is mapped as the texture is.
    """

    ramp: bytes
    texture: Texture | None
    shade_texture: Texture | None
    sheen: Texture | None
    hull: Material | None
    def __init__(
        self,
        ramp: bytes,
        texture: Texture | None = None,
        shade_texture: Texture | None = None,
        *,
        two_toned: bool = False,
        alpha: str = "opaque",
        opacity: float = 1,
        cutoff: float = 0.5,
        two_sided: bool = False,
        uv: Sequence[float] = (1, 1, 0, 0),
        swell: float = 0,
        hull: Material | None = None,
        sheen: Texture | None = None,
        sheen_mask: Texture | None = None,
    ) -> None: ...

class Camera:
    """Shows the mesh's origin at pixel (x, y), at `scale` pixels to its unit.

    `distance` and `eye_level` are in that unit, `yaw` and `pitch` in radians, and the widths of
    an inner `line` and of the `silhouette` in pixels. `light` points toward it.
    """

    def __init__(
        self,
        *,
        width: int,
        height: int,
        x: float,
        y: float,
        scale: float,
        distance: float,
        eye_level: float,
        yaw: float,
        pitch: float,
        line: float,
        silhouette: float,
        light: Sequence[float],
    ) -> None: ...

class Mesh:
    """Checks and holds, without a copy, read-only arrays of the structs in layout.pxi.

    A vertex's shade takes from its light or, without `shade_darkens`, only from its hull.
    """

    def __init__(
        self,
        vertices: _Array,
        triangles: _Array,
        bones: _Array,
        surfaces: _Array,
        morphs: Sequence[_Array] = (),
        shade_darkens: bool = True,
    ) -> None: ...
    def draw(
        self,
        motions: bytes,
        camera: Camera,
        materials: tuple[Material, ...],
        ink: int,
        weights: bytes = b"",
    ) -> tuple[bytes, bytes, bytes, tuple[int, int, int, int]]:
        """ARGB32 pixels, an A1 mask, each pixel's surface from 1 (or 0), and the drawn bounds.

        `motions` is ten floats for each bone: a quaternion (x, y, z, w), a shift and a scale.
        `weights` is one for each morph. Hulls are numbered after all the surfaces.
        """

class Rig:
    """Constraints and springs, as arrays of the structs in rig.pxi. It takes no notice of scale.

    `turns` are a quaternion for each joint, and `yaw` is the whole figure's, in radians.
    """

    def __init__(
        self, bones: _Array, constraints: _Array, joints: _Array, colliders: _Array, touches: _Array
    ) -> None: ...
    def finish(self, motions: bytes, turns: bytes) -> bytes:
        """The motions, with the constraints obeyed and the joints turned."""

    def start(self, motions: bytes, turns: bytes, yaw: float) -> None: ...
    def swing(self, motions: bytes, yaw: float, x: float, y: float, z: float, steps: int) -> bytes:
        """The turns, after so many sixtieths of a second in which the figure travels (x, y, z)."""

def mix_turns(a: bytes, b: bytes, share: float) -> bytes:
    """Each quaternion of `a`, part of the way to that of `b`.

    A mix that can't be told from `b` is `b`, so springs that have all but settled draw no frames.
    """

def motions_of(stance: Stance, bones: Iterable[Bone], leg: float) -> bytes:
    """As `Mesh.draw` takes them. A bone that the stance doesn't name stays still."""
