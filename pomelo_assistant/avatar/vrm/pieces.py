"""One primitive of a mesh: its triangles, and its vertices morphed and skinned."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pomelo_assistant.avatar.robot.modelling import VERTEX
from pomelo_assistant.avatar.vrm import tints
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.glb import Array, Glb
from pomelo_assistant.avatar.vrm.materials import Material
from pomelo_assistant.avatar.vrm.nodes import Tree
from pomelo_assistant.avatar.vrm.rotations import dot, unit

MOVE = np.dtype([("vertex", "u4"), ("position", "f4", 3), ("normal", "f4", 3)])
TRIANGLES, STRIP, FAN = 4, 5, 6  # The other modes are points and lines, which have no surface.
UP = (0.0, 1.0, 0.0)


class Bind(NamedTuple):
    """A share of one of a node's morph targets."""

    node: int
    target: int
    weight: float


class Piece:
    """A primitive, with only those vertices of its arrays that it uses."""

    def __init__(self, glb: Glb, primitive: Entry, material: Material) -> None:
        self._glb, self._material = glb, material
        self._attributes = primitive["attributes"]
        self._targets = primitive["targets"].items()
        glb.spend(100 * len(self._targets))
        self._count = glb.count(self._attributes["POSITION"])
        corners = _corners(glb, primitive, self._count)
        # A vertex between triangles of different tints is split.
        keys = corners * tints.COLOURS + self._tints(corners)
        keys, numbers = np.unique(keys, return_inverse=True)
        self._rows, self._tint = np.divmod(keys, tints.COLOURS)
        self.triangles = numbers.reshape(-1, 3)

    def pose(self, tree: Tree, node: int, shapes: Sequence[Bind]) -> Array:
        reference = self._attributes["POSITION"]
        positions = self._glb.finite(reference, 3, self._count, self._rows)
        positions = positions + self._morphed(shapes, "POSITION")
        normals = self._read(self._attributes["NORMAL"], 3) + self._morphed(shapes, "NORMAL")
        normals = unit(normals, _normals(positions, self.triangles))

        vertices = np.zeros(len(self._rows), VERTEX)
        vertices["bones"], vertices["weights"], matrices = self._skin(tree, node)
        self._linear = matrices[:, :, :3]
        x, y, z = self._linear.transpose(1, 0, 2)
        cofactors = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], 1)
        volumes = dot(x, cofactors[:, 0])
        sizes = np.cbrt(volumes) ** 2 * np.where(volumes < 0, -1, 1)
        self._turn = cofactors / np.where(abs(sizes) > 1e-12, sizes, 1)[:, None, None]
        mirrored = volumes[self.triangles[:, 0]] < 0
        self.triangles[mirrored] = self.triangles[mirrored, ::-1]
        vertices["position"] = _times(self._linear, positions) + matrices[:, :, 3]
        vertices["normal"] = unit(_times(self._turn, normals), UP)
        vertices["uv"] = self._uv()
        return vertices

    def moves(self, binds: Sequence[Bind]) -> Array:
        """After `pose`, and in its space."""
        shifts, turns = self._morphed(binds, "POSITION"), self._morphed(binds, "NORMAL")
        (moving,) = np.nonzero((dot(shifts, shifts) > 1e-12) | (dot(turns, turns) > 1e-3))
        moves = np.empty(len(moving), MOVE)
        moves["vertex"] = moving
        moves["position"] = _times(self._linear[moving], shifts[moving])
        moves["normal"] = _times(self._turn[moving], turns[moving]).clip(-2, 2)
        return moves

    def _tints(self, corners: Array) -> Array | int:
        reference = self._attributes["COLOR_0"]
        if not (self._material.tinted and reference.names_one()):
            return tints.WHITE
        width = max(self._glb.width(reference), 3)
        colours = self._glb.finite(reference, width, self._count, corners.ravel())
        return tints.nearest(colours[:, :3].reshape(-1, 3, 3).mean(1))[:, None]

    def _uv(self) -> Array:
        if self._material.tinted:
            return tints.uv(self._tint)
        uv = self._read(self._attributes[f"TEXCOORD_{self._material.uv_set}"], 2)
        matrix = self._material.uv_matrix
        return np.asarray((uv @ matrix[:, :2].T + matrix[:, 2]).clip(-1e3, 1e3))

    def _morphed(self, binds: Sequence[Bind], attribute: str) -> Array:
        """A bind is often left pointing at a target that has since been deleted."""
        total = np.zeros((len(self._rows), 3))
        for bind in binds:
            self._glb.spend(total.size)
            if bind.weight and bind.target < len(self._targets):
                total += bind.weight * self._read(self._targets[bind.target][attribute], 3)
        return total

    def _read(self, reference: Entry, width: int) -> Array:
        """Zeros where it is missing, and for the NaN that exporters leave at stray vertices."""
        if not reference.names_one():
            return np.zeros((len(self._rows), width))
        values = self._glb.floats(reference, width, self._count, self._rows)
        return np.where(abs(values) < 1e12, values, 0)

    def _skin(self, tree: Tree, node: int) -> tuple[Array, Array, Array]:
        """Each vertex's four heaviest nodes, their weights, and the matrix that poses it."""
        sets = [n for n in range(4) if self._attributes[f"JOINTS_{n}"].names_one()]
        if not (sets and tree.nodes[node]["skin"].names_one()):
            matrices = np.broadcast_to(tree.world[node, :3], (len(self._rows), 3, 4))
            return np.array(node), np.array([1, 0, 0, 0]), matrices
        nodes, poses = tree.skin(self._glb, tree.nodes[node]["skin"])
        joints = np.hstack(
            [
                self._glb.integers(self._attributes[f"JOINTS_{n}"], 4, self._count, self._rows)
                for n in sets
            ]
        )
        weights = np.hstack([self._read(self._attributes[f"WEIGHTS_{n}"], 4) for n in sets]).clip(0)
        weights[weights.sum(1) == 0, 0] = 1
        heaviest = np.argsort(-weights, axis=1, kind="stable")[:, :4]
        joints, weights = (np.take_along_axis(each, heaviest, 1) for each in (joints, weights))
        joints = np.where(weights > 0, joints, joints[:, :1])
        if joints.max() >= len(nodes):
            raise self._attributes["JOINTS_0"].damaged()
        weights /= weights.sum(1, keepdims=True)
        return nodes[joints], weights, np.einsum("vjrc,vj->vrc", poses[joints], weights)


def _corners(glb: Glb, primitive: Entry, count: int) -> Array:
    if primitive["indices"].names_one():
        indices = glb.integers(primitive["indices"], 1, None)[:, 0]
        if (indices >= count).any():
            raise primitive["indices"].damaged()
    else:
        indices = np.arange(count)
    mode = primitive["mode"].whole(TRIANGLES)
    if mode == TRIANGLES:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    n = np.arange(len(indices) - 2)
    corners = (n, n + 1 + n % 2, n + 2 - n % 2) if mode == STRIP else (n + 1, n + 2, n * 0)
    return indices.take(np.stack(corners, 1))


def _normals(positions: Array, triangles: Array) -> Array:
    """For vertices that have none: the mean of the faces around each."""
    a, b, c = positions[triangles.T]
    faces = np.cross(b - a, c - a).repeat(3, 0)
    sums = [np.bincount(triangles.ravel(), axis, len(positions)) for axis in faces.T]
    return unit(np.stack(sums, 1), UP)


def _times(matrices: Array, vectors: Array) -> Array:
    return dot(matrices, vectors[:, None])
