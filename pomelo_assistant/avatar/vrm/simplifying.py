"""Takes out the vertices whose loss can't be seen at a given size.

A vertex goes by sliding onto a neighbour, so those that stay keep their own normal, UV, weights and
morphs. Copies of a vertex along a seam slide together, and only along the seam. Each round tries
many vertices at once, no two of them neighbours.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from pomelo_assistant.avatar.figure import Bone
from pomelo_assistant.avatar.vrm.glb import Array
from pomelo_assistant.avatar.vrm.meshes import Geometry
from pomelo_assistant.avatar.vrm.painting import Painting
from pomelo_assistant.avatar.vrm.rotations import as_matrices, dot, unit

# The largest error of each kind. Clothes lie a hair's breadth above skin, so shape has the least.
SHAPE = 0.1  # pixels
TEXTURE = 0.7  # texels
NORMAL = 0.2  # radians
OUTLINE = 0.5  # of its width
ROUND_THE_FACE = 0.01  # of the figure's height
MOST_NEIGHBOURS = 12
ROUNDS = 40
LIMB_BEND, OTHER_BEND = 1.2, 0.4  # radians, in the trial pose
REST, POSED = slice(0, 3), slice(3, 6)  # where the two positions are among a vertex's traits


def simplified(
    geometry: Geometry, bones: Sequence[Bone], painting: Painting, size: int
) -> Geometry:
    random = np.random.default_rng(0)
    traits = _traits(geometry, bones, painting.sides, size, random)
    material = np.zeros(len(traits), int)
    material[geometry.triangles] = geometry.materials[:, None]
    places = _alike(geometry.vertices["position"] * 1e6)
    kinds = _alike(np.column_stack([places, material, traits[:, 3:] * 8]))
    welded = np.empty(len(traits), int)
    welded[kinds] = np.arange(len(traits))
    # Brows, irises and decals lie far closer to what they are on than any error that could show.
    decals = [n for n, p in painting.paints.items() if p.alpha == "blend" and not p.writes_depth]
    fixed = _on_the_face(geometry, bones) | np.isin(material, decals)
    mesh = _Mesh(welded[kinds][geometry.triangles], places, traits, fixed)
    for _round in range(ROUNDS):
        if not mesh.thin(random.permutation(len(traits))):
            break
    thinned = geometry._replace(triangles=mesh.triangles, materials=material[mesh.triangles[:, 0]])
    return thinned.only(np.arange(len(mesh.triangles)))


def _on_the_face(geometry: Geometry, bones: Sequence[Bone]) -> Array:
    """The head's vertices in a box round those of them that an expression or the gaze moves."""
    positions = geometry.vertices["position"]
    names = np.array([bone.name for bone in bones])[geometry.vertices["bones"][:, 0]]
    moving = np.isin(names, ("leftEye", "rightEye", "jaw"))
    on_head = moving | (names == "head")
    for moves in geometry.morphs.values():
        moving[moves["vertex"]] = True
    low = positions[moving & on_head].min(0, initial=np.inf) - ROUND_THE_FACE
    high = positions[moving & on_head].max(0, initial=-np.inf) + ROUND_THE_FACE
    return np.asarray(on_head & ((low <= positions) & (positions <= high)).all(1))


def _traits(
    geometry: Geometry,
    bones: Sequence[Bone],
    sides: Mapping[int, Array],
    size: int,
    random: np.random.Generator,
) -> Array:
    """A point for each vertex, in a space where a distance of 1 starts to show.

    One pose with every joint bent stands for all poses, and one random mix for all morphs.
    """
    vertices = geometry.vertices
    side_of = np.zeros((max(sides) + 1, 2))
    side_of[list(sides)] = list(sides.values())
    side = np.zeros((len(vertices), 2))
    side[geometry.triangles] = side_of[geometry.materials, None]
    morphs = np.zeros((len(vertices), 4))
    for moves in geometry.morphs.values():
        morphs[moves["vertex"]] += moves["position"] @ np.linalg.qr(random.normal(size=(4, 3)))[0].T
    return np.column_stack(
        [
            vertices["position"] * (size / SHAPE / 2**0.5),
            _bent(vertices, bones, random) * (size / SHAPE / 2**0.5),
            vertices["uv"] * side / TEXTURE,
            vertices["normal"] / NORMAL,
            vertices["shade"] / OUTLINE,
            morphs * (size / SHAPE / 2),
        ]
    ).astype(np.float32)


def _bent(vertices: Array, bones: Sequence[Bone], random: np.random.Generator) -> Array:
    halves = np.array([[LIMB_BEND if bone.name else OTHER_BEND] for bone in bones]) / 2
    axes = unit(random.choice((-1.0, 1.0), (len(bones), 3)), (1, 0, 0))  # along no limb
    turns = as_matrices(np.hstack([axes * np.sin(halves), np.cos(halves)]))
    poses = np.tile(np.eye(4), (len(bones) + 1, 1, 1))  # The last is the parent of the roots.
    for number, (bone, turn) in enumerate(zip(bones, turns, strict=True)):
        poses[number, :3] = np.column_stack([turn, bone.pivot - turn @ bone.pivot])
        poses[number] = poses[bone.parent] @ poses[number]
    blended = np.einsum("vjrc,vj->vrc", poses[vertices["bones"], :3], vertices["weights"])
    return np.asarray(dot(blended[..., :3], vertices["position"][:, None]) + blended[..., 3])


def _alike(rows: Array) -> Array:
    """A number for each row, shared by the rows that round to the same."""
    whole = np.ascontiguousarray(np.round(rows).astype(np.int64))
    return np.asarray(np.unique(whole.view(f"V{8 * whole.shape[1]}")[:, 0], return_inverse=True)[1])


class _Mesh:
    def __init__(self, triangles: Array, places: Array, traits: Array, fixed: Array) -> None:
        self._places, self._traits = places, traits
        self._errors = np.zeros(len(traits), np.float32)  # squared, so far, around each vertex
        self._untried = np.ones(len(traits), bool)  # by place
        self._untried[places[fixed]] = False
        self._keep(triangles)

    def thin(self, ranks: Array) -> bool:
        """One round, in which a place of higher rank goes first. False if none is left to try."""
        places, count = self._places, len(self._places)
        # Each corner of a chosen vertex, with the two that follow it round the triangle.
        rows, corners = np.nonzero(self._choose(ranks)[places[self.triangles]])
        if not len(rows):
            return False
        fans = self.triangles[rows, (corners + np.arange(3)[:, None]) % 3]
        middle, first, second = fans[:, fans[0].argsort(kind="stable")]
        edges, uses = np.unique(
            np.tile(middle, 2) * count + np.append(first, second), return_counts=True
        )
        origins, targets = np.divmod(edges, count)
        costs = self._costs(origins, targets, middle, first, second) + self._errors[origins]

        # An edge with one triangle is a seam or a rim. A vertex on one may only slide along it.
        rims = np.bincount(origins, uses == 1, count)
        tangled = (np.bincount(origins, uses > 2, count) > 0) | (rims > 2)
        costs[tangled[origins] | (rims[origins] > 0) & (uses > 1)] = np.inf
        along = np.flatnonzero((uses == 1) & (rims[origins] == 2)).reshape(-1, 2)
        ends = self._traits[targets[along.T]]
        straying = _from_segment(self._traits[origins[along[:, 0]]] - ends[0], ends[1] - ends[0])
        straying += self._errors[origins[along[:, 0]]]
        costs[along] = np.maximum(costs[along], straying[:, None])

        sliding = self._cheapest(origins, targets, costs)
        moved = np.arange(count)
        moved[origins[sliding]] = targets[sliding]
        paid = np.zeros(count, np.float32)
        paid[origins[sliding]] = costs[sliding]
        np.maximum.at(self._errors, targets, paid[origins])
        self._keep(moved[self.triangles])
        return True

    def _keep(self, triangles: Array) -> None:
        a, b, c = self._places[triangles.T]
        self.triangles = triangles[(a != b) & (b != c) & (c != a)]

    def _choose(self, ranks: Array) -> Array:
        """Untried places, no two on one triangle. Each is tried once, so the rounds run out."""
        places = self._places[self.triangles.T]
        crowds = np.bincount(places.ravel(), minlength=len(ranks))
        free = self._untried & (crowds > 0) & (crowds <= MOST_NEIGHBOURS)
        chosen = np.zeros(len(ranks), bool)
        for _pass in range(3):
            places = places[:, free[places].any(0)]
            standing = np.where(free, ranks, -1)[places]
            winners = free.copy()
            winners[places[standing < standing.max(0)]] = False
            chosen |= winners
            free[places[:, winners[places].any(0)]] = False
            free &= ~winners
        self._untried &= ~chosen
        return chosen

    def _costs(
        self, origins: Array, targets: Array, middle: Array, first: Array, second: Array
    ) -> Array:
        """For each slide, the squared distance from the vertex to the triangles left behind."""
        starts = np.searchsorted(middle, origins)
        sizes = np.searchsorted(middle, origins, "right") - starts
        slide = np.repeat(np.arange(len(origins)), sizes)
        fan = np.arange(len(slide)) - (sizes.cumsum() - sizes - starts)[slide]
        goal = self._places[targets][slide]
        stays = (self._places[first[fan]] != goal) & (self._places[second[fan]] != goal)
        slide, fan = slide[stays], fan[stays]
        apex = self._traits[targets[slide]]
        lost, a, b = (self._traits[corner[fan]] - apex for corner in (middle, first, second))
        distances = _from_triangle(lost, a, b)
        costs = np.full(len(origins), np.inf, np.float32)
        if len(slide):
            groups = np.flatnonzero(np.diff(slide, prepend=-1))
            costs[slide[groups]] = np.minimum.reduceat(distances, groups)
        for pose in (REST, POSED):  # No triangle may fold over.
            after = np.cross(a[:, pose], b[:, pose])
            before = np.cross(a[:, pose] - lost[:, pose], b[:, pose] - lost[:, pose])
            least = 0.5 * np.sqrt(dot(before, before) * dot(after, after))
            costs[slide[dot(before, after) <= least]] = np.inf
        return costs

    def _cheapest(self, origins: Array, targets: Array, costs: Array) -> Array:
        """Marks each place's best slide, of those that every copy of its vertex can make."""
        places, count = self._places, len(self._places)
        ways, way = np.unique(places[origins] * count + places[targets], return_inverse=True)
        start = ways // count
        copies = np.bincount(places[np.unique(origins)], minlength=count)[start]
        able = np.bincount(np.unique(way * count + origins) // count, minlength=len(ways))
        worst = np.zeros(len(ways), np.float32)
        np.maximum.at(worst, way, costs)
        worst[(able != copies) | (np.bincount(way) != copies)] = np.inf
        order = np.lexsort((worst, start))
        best = order[np.flatnonzero(np.diff(start[order], prepend=-1))]
        taken = np.zeros(len(ways), bool)
        taken[best] = worst[best] < 1
        return np.asarray(taken[way])


def _from_segment(points: Array, ends: Array) -> Array:
    """Squared distances, to segments that start at the origin."""
    shares = (dot(points, ends) / np.maximum(dot(ends, ends), 1e-12)).clip(0, 1)
    gaps = points - shares[:, None] * ends
    return dot(gaps, gaps)


def _from_triangle(points: Array, a: Array, b: Array) -> Array:
    """Squared distances, never too small, to triangles with their third corner at the origin."""
    aa, ab, bb, pa, pb = dot(a, a), dot(a, b), dot(b, b), dot(points, a), dot(points, b)
    area = np.maximum(aa * bb - ab * ab, 1e-6)
    s, t = ((pa * bb - pb * ab) / area).clip(0, 1), ((pb * aa - pa * ab) / area).clip(0, 1)
    over = np.maximum(s + t, 1)
    gaps = points - (s / over)[:, None] * a - (t / over)[:, None] * b
    return dot(gaps, gaps)
