"""Smooth shapes, and a model that gathers them into a figure. Uses numpy: not for the pet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pomelo_assistant.avatar.figure import Bone, Part, Surface, pack

Array = NDArray[np.float64]
Vertices = NDArray[np.void]
Triangles = NDArray[np.int64]

VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f4", 3),
        ("uv", "f4", 2),
        ("shade", "f4"),
        ("weights", "f4", 4),
        ("bones", "u2", 4),
    ]
)


class Shape(NamedTuple):
    points: Array
    normals: Array
    triangles: Triangles

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return self._replace(points=self.points + np.array([x, y, z]))

    def turned(self, axis: str, degrees: float) -> "Shape":
        a, b = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn = np.eye(3)
        turn[[a, a, b, b], [a, b, a, b]] = cos, sin, -sin, cos
        return Shape(self.points @ turn, self.normals @ turn, self.triangles)

    def mirrored(self) -> "Shape":
        flip = np.array([-1, 1, 1])
        return Shape(self.points * flip, self.normals * flip, self.triangles[:, ::-1])


def vectors(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1)


def unit(directions: Array) -> Array:
    return np.asarray(directions / np.linalg.norm(directions, axis=-1, keepdims=True))


def smoothstep(low: float, high: float, value: Array) -> Array:
    share = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def squircle(angle: Array, power: float) -> tuple[Array, Array]:
    """The unit circle at power 2, and squarer above it."""
    cos, sin = np.cos(angle), np.sin(angle)
    radius = (abs(cos) ** power + abs(sin) ** power) ** (-1 / power)
    return radius * cos, radius * sin


def rings(place: Callable[[Array, Array], Array], around: int, along: int) -> Shape:
    """The surface `place(angle, t)`, t from 0 to 1. Seen from outside at t = 0, angle runs
    anticlockwise. A ring may shrink to a point."""
    angle, t = np.meshgrid(np.arange(around) * 2 * np.pi / around, np.linspace(0, 1, along + 1))
    angle, t, step = angle.ravel(), t.ravel(), 1e-4
    inside = np.clip(t, 10 * step, 1 - 10 * step)
    normals = np.cross(
        place(angle, inside + step) - place(angle, inside - step),
        place(angle + step, inside) - place(angle - step, inside),
    )
    points = place(angle, t)
    for end in (t == 0, t == 1):
        if np.ptp(points[end], axis=0).max() < 1e-9:  # A point has one normal, or it would crack.
            normals[end] = normals[end].mean(axis=0)
    a = np.arange(around * along)
    b = a - a % around + (a + 1) % around
    triangles = np.stack([a, a + around, b + around, a, b + around, b], axis=-1).reshape(-1, 3)
    first, second, third = points[triangles.T]
    has_area = np.linalg.norm(np.cross(second - first, third - first), axis=-1) > 1e-9
    return Shape(points, unit(normals), triangles[has_area])


def superellipsoid(
    radii: Sequence[float],
    around: int,
    along: int,
    power: float = 2,
    taper: float = 0,
    span: tuple[float, float] = (0, 1),
) -> Shape:
    """About the Y axis. A high `power` makes a cylinder with round edges; `taper` narrows the
    top and widens the bottom; `span`, from top to bottom, leaves out an end that is hidden."""

    def place(angle: Array, t: Array) -> Array:
        y, radius = squircle(np.pi * np.interp(t, (0, 1), span), power)
        radius = radius * (1 - taper * y)
        wide, high, deep = radii
        return vectors(wide * radius * np.sin(angle), high * y, deep * radius * np.cos(angle))

    return rings(place, around, along)


def capsule(length: float, base: float, tip: float, around: int) -> Shape:
    """From the origin up the Y axis, with a radius at each end. The tip is left open."""

    def place(angle: Array, t: Array) -> Array:
        share = np.interp(t, [0, 0.6], [1, 0])
        arc = np.interp(t, [0.6, 1], [np.pi / 2, np.pi])
        radius = base + (tip - base) * share
        across = radius * np.sin(arc)
        y = length * share + radius * np.cos(arc)
        return vectors(across * np.sin(angle), y, across * np.cos(angle))

    return rings(place, around, 5)


def _refined(vertices: Vertices, triangles: Triangles) -> tuple[Vertices, Triangles]:
    """Four triangles for each one, with every edge bowed out to follow its normals."""
    sides = np.sort(triangles[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2))
    edges, edge_of_side = np.unique(sides, axis=0, return_inverse=True)
    a, b = vertices[edges.T]
    middles = a.copy()
    for field in ("position", "normal", "uv", "shade", "weights"):
        middles[field] = (a[field] + b[field]) / 2
    for end, other in ((a, b), (b, a)):
        drop = np.sum((end["position"] - other["position"]) * end["normal"], axis=1, keepdims=True)
        middles["position"] += drop * end["normal"] / 8
    middles["normal"] = unit(middles["normal"])
    corners = np.hstack([triangles, len(vertices) + edge_of_side.reshape(-1, 3)])
    quarters = corners[:, [[0, 3, 5], [3, 1, 4], [5, 4, 2], [3, 4, 5]]]
    return np.concatenate([vertices, middles]), quarters.reshape(-1, 3)


class Model:
    def __init__(self, refinements: int) -> None:
        self._refinements = refinements
        self._bones: list[Bone] = []
        self._surfaces: list[Surface] = []
        self._groups = [""]
        self._vertices: list[Vertices] = []
        self._triangles: list[Triangles] = []

    def bone(self, name: str, parent: str | None, pivot: Sequence[float]) -> None:
        self._bones.append(Bone(name, self._index(parent) if parent else -1, pivot))

    def add(
        self,
        shape: Shape,
        material: str,
        bones: str | dict[str, Array],
        group: str,
        part: Part = "body",
        shade: ArrayLike = 0,
        uv: ArrayLike = 0,
    ) -> None:
        """`bones` is one bone, or up to four with their weights. Shapes of one `group` have no
        line between them, and "" has none at all. `shade` is light taken from each vertex."""
        vertices = np.zeros(len(shape.points), VERTEX)
        vertices["position"], vertices["normal"] = shape.points, shape.normals
        vertices["shade"], vertices["uv"] = shade, uv
        weights = {bones: np.ones(1)} if isinstance(bones, str) else bones
        for slot, (name, weight) in enumerate(weights.items()):
            vertices["bones"][:, slot], vertices["weights"][:, slot] = self._index(name), weight
        triangles = shape.triangles
        for _ in range(self._refinements):
            vertices, triangles = _refined(vertices, triangles)
        if group not in self._groups:
            self._groups.append(group)
        self._triangles.append(triangles + sum(map(len, self._vertices)))
        self._vertices.append(vertices)
        surface = Surface(len(triangles), material, self._groups.index(group), part)
        self._surfaces.append(surface)

    def packed(self) -> bytes:
        vertices = np.concatenate(self._vertices).tobytes()
        triangles = np.concatenate(self._triangles).astype("u4").tobytes()
        return pack(vertices, triangles, self._bones, self._surfaces)

    def _index(self, name: str) -> int:
        return [bone.name for bone in self._bones].index(name)
