"""Gives the materials textures as fine as the screen can show, and drops what is never seen."""

from collections.abc import Mapping, Sequence
from math import prod, sqrt

import numpy as np

from pomelo_assistant.avatar.character import Paint, Texture, Wrap
from pomelo_assistant.avatar.vrm import tints
from pomelo_assistant.avatar.vrm.glb import Array
from pomelo_assistant.avatar.vrm.images import Images, Need, Source
from pomelo_assistant.avatar.vrm.materials import WIDEST_OUTLINE, Material
from pomelo_assistant.avatar.vrm.meshes import Geometry
from pomelo_assistant.avatar.vrm.sheen import FAINTEST, WIDEST, Sheen

SAMPLES = 2.4  # up a figure, for each pixel of its size
PALETTE = Source(-1, ("clamp", "clamp"), blocky=False, has_alpha=False)
ALL_OVER = np.array([[(0, 0), (2, 0), (0, 2)]])  # a triangle that covers a whole texture
CLEAR, PARTLY, SOLID = range(3)


class Painting:
    """A paint for each material in use."""

    def __init__(
        self,
        images: Images,
        materials: Sequence[Material],
        geometry: Geometry,
        scale: float,
        size: int,
    ) -> None:
        """`scale` goes from the geometry's metres to the figure's height."""
        self._images, self._materials, self._size = images, materials, size
        self._numbers: dict[Source, int] = {}
        self._sheens: dict[tuple[Sheen, Source | None], int] = {}
        self.textures: list[Texture] = []
        self.sides: dict[int, Array] = {}  # of the texture that each material could show
        used = np.unique(geometry.materials).tolist()
        wanted: dict[Source, list[Need]] = {}
        for number in used:
            corners = geometry.vertices[geometry.triangles[geometry.materials == number]]
            sides = SAMPLES * size * scale * _stretch(corners, materials[number].paint)
            self.sides[number] = sides = sides.clip(size / 6, 6 * size)
            for source in dict.fromkeys(filter(None, self._sources(materials[number]))):
                uv = ALL_OVER if materials[number].animated else _folded(corners["uv"], source)
                wanted.setdefault(source, []).append(Need(sides, uv))
            if matcap := images.source(materials[number].matcap):
                wanted.setdefault(matcap, []).append(Need(np.full(2, min(size, WIDEST)), ALL_OVER))
        wanted.pop(PALETTE, None)
        self._texels = images.decode(_shared_out(wanted, min(16 * size, 8192)))
        self._texels[PALETTE] = tints.palette()
        self.paints = {number: self._paint(materials[number], scale) for number in used}

    def coverage(self, geometry: Geometry) -> Array:
        """Whether each triangle is clear all over, solid all over, or neither for certain."""
        found = np.full(len(geometry.triangles), PARTLY)
        for number, paint in self.paints.items():
            if paint.alpha == "opaque" or self._materials[number].animated:
                continue
            own = geometry.materials == number
            source = self._sources(self._materials[number])[0]
            alpha = self._texels[source][..., 3] if source else np.full((1, 1), 255)
            opacity = np.linspace(0, paint.colour[3], 256)  # for each alpha
            uv = _folded(geometry.vertices["uv"][geometry.triangles[own]], source)
            faint, full = (paint.cutoff,) * 2 if paint.alpha == "mask" else (0.004, 0.98)
            clear, solid = (_throughout(of[alpha], uv) for of in (opacity < faint, opacity >= full))
            solid &= paint.alpha == "mask" or paint.writes_depth
            found[own] = np.select([clear, solid], [CLEAR, SOLID], PARTLY)
        return found

    def thin_outlines(self, geometry: Geometry) -> None:
        """Moves each outline's width texture into the vertices."""
        for number in self.paints:
            if source := self._sources(self._materials[number])[3]:
                own = np.unique(geometry.triangles[geometry.materials == number])
                green = self._texels[source][..., 1]
                uv = geometry.vertices["uv"][own]
                uv = uv.clip(0, 0.9999) if source.wraps[0] == "clamp" else uv
                x, y = (np.floor(uv * green.shape[::-1]).astype(int) % green.shape[::-1]).T
                geometry.vertices["shade"][own] = 1 - green[y, x] / 255

    def _sources(self, material: Material) -> list[Source | None]:
        if material.tinted:
            return [PALETTE, PALETTE, None, None, None]
        paint, source = material.paint, self._images.source
        lit, shaded = (source(n, paint.alpha != "opaque") for n in (material.lit, material.shaded))
        outlined = paint.outline_width or material.outline_metres
        return [
            lit,
            lit if lit and shaded and lit.image == shaded.image else shaded,
            source(material.glow) if max(paint.emission) else None,
            source(material.outline_mask) if outlined else None,
            source(material.sheen_mask),
        ]

    def _paint(self, material: Material, scale: float) -> Paint:
        lit, shaded, glow, _outline, sheen_mask = self._sources(material)
        width = material.paint.outline_width + material.outline_metres * scale
        paint = material.paint._replace(outline_width=min(width, WIDEST_OUTLINE))
        if (sheen := self._sheen(material)) >= 0:
            paint = paint._replace(sheen=sheen, sheen_mask=self._number(sheen_mask))
        mapped = lit or shaded or glow
        scroll = np.multiply(paint.scroll, _repeats(mapped or sheen_mask))
        paint = paint._replace(scroll=scroll.tolist())
        if not mapped:
            return paint
        # A textured paint has no emission of its own, so any is added to both of its textures.
        emission, paint = np.array(paint.emission, "f4"), paint._replace(emission=(0, 0, 0))
        brightest = tints.LINEAR[self._texels[glow][..., :3].max()] if glow else 1
        if brightest * emission.max() < FAINTEST:
            return paint._replace(texture=self._number(lit), shade_texture=self._number(shaded))
        shape = max((self._texels[each].shape for each in (lit, shaded, glow) if each), key=prod)
        light = tints.LINEAR[self._spread(glow, shape)[..., :3]] * emission
        numbers = []
        for source, factor in ((lit, paint.colour[:3]), (shaded, paint.shade)):
            texels = self._spread(source, shape)
            colours = tints.LINEAR[texels[..., :3]] * np.array(factor, "f4") + light
            texels[..., :3] = tints.as_bytes(colours)
            numbers.append(self._add(texels, *mapped.wraps))
        return paint._replace(
            colour=(1, 1, 1, paint.colour[3]),
            shade=(1, 1, 1),
            texture=numbers[0],
            shade_texture=numbers[1],
        )

    def _sheen(self, material: Material) -> int:
        matcap = self._images.source(material.matcap)
        if (key := (material.sheen, matcap)) not in self._sheens:
            picture = material.sheen.picture(self._texels[matcap] if matcap else None, self._size)
            self._sheens[key] = -1 if picture is None else self._add(picture)
        return self._sheens[key]

    def _spread(self, source: Source | None, shape: tuple[int, ...]) -> Array:
        """A copy of its texels in that shape, or white."""
        if not source:
            return np.full(shape, 255, np.uint8)
        texels = self._texels[source]
        rows, columns = (np.arange(shape[n]) * texels.shape[n] // shape[n] for n in (0, 1))
        return texels.take(rows, 0).take(columns, 1)

    def _number(self, source: Source | None) -> int:
        if source and source not in self._numbers:
            self._numbers[source] = self._add(self._texels[source], *source.wraps)
        return self._numbers[source] if source else -1

    def _add(self, texels: Array, *wraps: Wrap) -> int:
        height, width = texels.shape[:2]
        blue_first = texels[..., [2, 1, 0, 3]].tobytes()
        self.textures.append(Texture(width, height, blue_first, *wraps))
        return len(self.textures) - 1


def _shared_out(wanted: Mapping[Source, Sequence[Need]], room: int) -> dict[Source, Need]:
    """However many textures there are, together they stay within a square of that side."""
    sides = {source: np.max([need.sides for need in needs], 0) for source, needs in wanted.items()}
    excess = max(1, sqrt(sum(map(prod, sides.values()))) / room)
    return {
        source: Need(sides[source] / excess, np.concatenate([need.uv for need in needs]))
        for source, needs in wanted.items()
    }


def _folded(uv: Array, source: Source | None) -> Array:
    """Moves each triangle by whole repeats, so that its middle is on the texture itself."""
    return np.asarray(uv - np.floor(uv.mean(1, keepdims=True)) * _repeats(source))


def _repeats(source: Source | None) -> list[bool]:
    return [wrap == "repeat" for wrap in source.wraps] if source else [False, False]


def _stretch(corners: Array, paint: Paint) -> Array:
    """How wide and how high the texture is on most of the surface: on hair, very different."""
    points, uv = corners["position"].astype(float), corners["uv"] * np.array(paint.uv[:2])
    (a, b), (p, q) = ((each[:, 1:] - each[:, :1]).swapaxes(0, 1) for each in (points, uv))
    areas, mapped = np.linalg.norm(np.cross(a, b), axis=1), p[:, 0] * q[:, 1] - p[:, 1] * q[:, 0]
    found = []
    for other in (1, 0):
        along = np.linalg.norm(a * q[:, other, None] - b * p[:, other, None], axis=1)
        lengths = (along + 1e-15) / (abs(mapped) + 1e-18)  # vast where a triangle maps to a point
        order = lengths.argsort()
        found.append(lengths[order[np.searchsorted(areas[order].cumsum(), 0.8 * areas.sum())]])
    return np.array(found)


def _throughout(holds: Array, uv: Array) -> Array:
    """Whether it holds for every texel in a box around each triangle."""
    if holds.all() or not holds.any():
        return np.full(len(uv), holds.all())
    sums = np.pad((~holds).cumsum(0, np.int32).cumsum(1, np.int32), (1, 0))
    sides = holds.shape[::-1]
    # The filter reaches half a texel farther, but not round to the other side.
    left, top = (uv.min(1) * sides - 0.5).clip(0, sides).astype(int).T
    right, bottom = (uv.max(1) * sides + 1.5).clip(0, sides).astype(int).T
    exceptions = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return np.asarray(((uv >= 0) & (uv <= 1)).all((1, 2)) & (exceptions == 0))
