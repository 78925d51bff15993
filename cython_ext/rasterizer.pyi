"""Draws a skinned mesh as an outlined, toon-shaded picture. Bad input raises ValueError."""

class Material:
    """`ramp` is 256 RGB24 colours, from facing away from the light to facing it.

    An RGB24 texture, if there is one, multiplies them.
    """

    ramp: bytes
    texture: bytes
    width: int
    height: int
    def __init__(
        self, ramp: bytes, texture: bytes = b"", width: int = 0, height: int = 0
    ) -> None: ...

class Camera:
    """Shows the mesh's origin at pixel (x, y), at `scale` pixels to its unit.

    `distance` and `eye_level` are in that unit, `yaw` and `pitch` in radians, and the widths of
    an inner `line` and of the `silhouette` in pixels.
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
    ) -> None: ...

class Mesh:
    """Checks and holds, without a copy, read-only arrays of the structs in layout.pxi."""

    def __init__(
        self,
        vertices: bytes | memoryview,
        triangles: bytes | memoryview,
        bones: bytes | memoryview,
        surfaces: bytes | memoryview,
    ) -> None: ...
    def draw(
        self, motions: bytes, camera: Camera, materials: tuple[Material, ...], ink: int
    ) -> tuple[bytes, bytes, bytes, tuple[int, int, int, int]]:
        """ARGB32 pixels, an A1 mask, each pixel's surface from 1 (or 0), and the drawn bounds.

        `motions` is ten floats for each bone: a quaternion (x, y, z, w), a shift and a scale.
        """
