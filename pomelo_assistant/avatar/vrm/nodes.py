"""The tree of nodes at rest, and which of them are the humanoid's bones."""

from collections.abc import Container, Iterator

import numpy as np

from pomelo_assistant.avatar.vrm import limits, rotations
from pomelo_assistant.avatar.vrm.entries import LARGEST, Entry
from pomelo_assistant.avatar.vrm.glb import Array, Glb
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LIMBS = ("UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand")
REQUIRED = ("hips", "spine", "head", *(side + limb for side in ("left", "right") for limb in LIMBS))


class Tree:
    def __init__(self, root: Entry) -> None:
        self.nodes = root["nodes"].items()
        limits.NODES.check(len(self.nodes))
        self._skins, self._poses = root["skins"].items(), dict[str, tuple[Array, Array]]()
        self.parents = [-1] * len(self.nodes)
        self.children = [self._adopt(node) for node in range(len(self.nodes))]
        roots = [node for node, parent in enumerate(self.parents) if parent < 0]
        self.order = list(self.below(*roots))  # parents first
        if len(self.order) < len(self.nodes):
            raise Failure(_("Its nodes form a loop."))
        self.local = np.array([_matrix(node) for node in self.nodes]).reshape(-1, 4, 4)
        self.world = self.local.copy()
        for node in self.order:
            if self.parents[node] >= 0:
                self.world[node] = self.world[self.parents[node]] @ self.local[node]
            if not abs(self.world[node]).max() <= LARGEST:
                raise self.nodes[node].damaged()

    def index(self, reference: Entry) -> int:
        return reference.index(len(self.nodes))

    def below(self, *tops: int) -> Iterator[int]:
        """Those nodes and all under them, depth first."""
        waiting = list(reversed(tops))
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(self.children[node])

    def with_ancestors(self, nodes: set[int], known: Container[int] = ()) -> set[int]:
        found: set[int] = set()
        for node in nodes:
            while node >= 0 and node not in found and node not in known:
                found.add(node)
                node = self.parents[node]
        return found

    def shown(self, root: Entry) -> list[int]:
        """The nodes of the scene, or all if the file names none."""
        scenes = root["scenes"].items()
        scene = root["scene"].pick(scenes) if root["scene"].names_one() and scenes else None
        shown = {self.index(each) for each in scene["nodes"].items()} if scene else set()
        if not shown:
            return self.order
        for node in self.order:
            if self.parents[node] in shown:
                shown.add(node)
        return [node for node in self.order if node in shown]

    def skin(self, glb: Glb, reference: Entry) -> tuple[Array, Array]:
        """Its joints' nodes, and for each the matrix that carries a vertex to the rest pose."""
        skin = reference.pick(self._skins)
        if skin.place not in self._poses:
            nodes = np.array([self.index(each) for each in skin["joints"].items()], int)
            poses = self.world[nodes, :3]
            if (inverses := skin["inverseBindMatrices"]).names_one():
                matrices = glb.finite(inverses, 16, None)[: len(nodes)].reshape(-1, 4, 4)
                if len(matrices) < len(nodes):
                    raise inverses.damaged()
                poses = poses @ matrices.transpose(0, 2, 1)
            self._poses[skin.place] = nodes, poses
        return self._poses[skin.place]

    def place(self, node: int, offset: tuple[float, ...] = (0, 0, 0)) -> Array:
        return np.asarray(self.world[node, :3] @ (*offset, 1))

    def humanoid(self, extension: Entry) -> dict[str, int]:
        """Each bone's node, by the bone's name."""
        bones = extension["humanoid"]["humanBones"].members().items()
        found = {name: self.index(bone["node"]) for name, bone in bones if bone["node"].names_one()}
        # A node that is given twice goes to the bone that can't be done without.
        names = {found[name]: name for name in sorted(found, key=REQUIRED.__contains__)}
        return {name: node for node, name in names.items()}

    def _adopt(self, parent: int) -> list[int]:
        children = []
        for reference in self.nodes[parent]["children"].items():
            child = self.index(reference)
            if self.parents[child] not in (-1, parent):
                raise reference.damaged()
            if self.parents[child] < 0:
                self.parents[child] = parent
                children.append(child)
        return children


def _matrix(node: Entry) -> Array:
    matrix = np.eye(4)
    if node["matrix"].items():
        matrix[:3] = np.reshape(node["matrix"].numbers(*matrix.flat), (4, 4)).T[:3]
        return matrix
    turn = np.array([node["rotation"].numbers(*rotations.IDENTITY)])
    matrix[:3, :3] = rotations.as_matrices(rotations.unit(turn, rotations.IDENTITY))[0]
    matrix[:3, :3] *= node["scale"].numbers(1, 1, 1)
    matrix[:3, 3] = node["translation"].numbers(0, 0, 0)
    return matrix
