"""The bones, and what moves them besides a pose: springs and constraints."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from pomelo_assistant.avatar.character import Collider, Constraint, Joint
from pomelo_assistant.avatar.figure import Bone
from pomelo_assistant.avatar.vrm import limits, rotations
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.glb import Array
from pomelo_assistant.avatar.vrm.nodes import Tree
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LAST_TAIL = 0.07  # metres, for a spring of VRM 0.x that ends in no node
FARTHEST = 100  # heights of the figure


class Space(NamedTuple):
    """From the file's metres to the figure's units."""

    origin: Array
    facing: Array  # -1 for x and z if it has to turn round
    scale: float

    def shift(self, vectors: Array) -> Array:
        return np.asarray((vectors * (self.facing * self.scale)).clip(-FARTHEST, FARTHEST))

    def point(self, points: Array) -> Array:
        return self.shift(points - self.origin)

    def length(self, metres: Entry, default: float) -> float:
        return min(max(metres.number(default), 0) * self.scale, FARTHEST)


class Skeleton:
    """Only the nodes that move a vertex, are the humanoid's, or act on those."""

    def __init__(
        self, root: Entry, tree: Tree, humanoid: Mapping[str, int], weighted: Array, space: Space
    ) -> None:
        self._tree, self._space = tree, space
        self._springs = root["extensions"]["VRMC_springBone"]
        self._colliders = self._springs["colliders"].items()
        moving = tree.with_ancestors({*humanoid.values(), *np.unique(weighted).tolist()})
        constraints = self._constraints(moving)
        moving = tree.with_ancestors(moving | {each.source for each in constraints})
        joints = {each.bone: each for each in self._joints(moving - {humanoid["hips"]})}
        hit = sorted({number for each in joints.values() for number in each.colliders})
        colliders = [self._collider(self._colliders[number]) for number in hit]
        centres = {each.centre for each in joints.values()}
        kept = tree.with_ancestors(moving | centres | {each.bone for each in colliders})

        nodes = [node for node in tree.order if node in kept]
        bone = {node: number for number, node in enumerate(nodes)} | {-1: -1}
        collider = {number: rank for rank, number in enumerate(hit)}
        names = {node: name for name, node in humanoid.items()}
        self.bone_of_node = np.array([bone.get(node, 0) for node in range(len(tree.nodes))])
        self.bones = [
            Bone(names.get(node, ""), bone[tree.parents[node]], self._point(node)) for node in nodes
        ]
        self.labels = [tree.nodes[node]["name"].text() for node in nodes]  # the author's own names
        self.colliders = [each._replace(bone=bone[each.bone]) for each in colliders]
        self.joints = [
            each._replace(
                bone=bone[each.bone],
                colliders=[collider[number] for number in each.colliders],
                centre=bone[each.centre],
            )
            for each in (joints[node] for node in nodes if node in joints)
        ]
        self.constraints = [
            each._replace(bone=bone[each.bone], source=bone[each.source]) for each in constraints
        ]

    def _point(self, node: int, offset: tuple[float, ...] = (0, 0, 0)) -> list[float]:
        return list(self._space.point(self._tree.place(node, offset)).tolist())

    def _joints(self, moving: set[int]) -> Iterator[Joint]:
        tree, space = self._tree, self._space
        groups = [
            [each.index(len(self._colliders)) for each in group["colliders"].items()]
            for group in self._springs["colliderGroups"].items()
        ]
        budget = limits.Budget(limits.COLLISIONS)
        for spring in self._springs["springs"].items():
            hit: set[int] = set()
            for reference in spring["colliderGroups"].items():
                # Deleting a group in an editor leaves the references to it behind.
                group = groups[reference.whole()] if 0 <= reference.number(-1) < len(groups) else []
                budget.spend(1 + len(group))
                hit.update(n for n in group if self._colliders[n]["node"].names_one())
            centre = tree.index(spring["center"]) if spring["center"].names_one() else -1
            for joint, following in pairwise(spring["joints"].items()):
                budget.spend(1 + len(hit))
                if (
                    not joint["node"].names_one()
                    or (node := tree.index(joint["node"])) not in moving
                ):
                    continue
                tail = self._tail(node, following["node"])
                down = rotations.unit(np.array(joint["gravityDir"].numbers(0, -1, 0)), (0, 0, 0))
                if np.linalg.norm(tail - self._point(node)) > 1e-5:
                    yield Joint(
                        node,
                        tail.tolist(),
                        space.length(joint["stiffness"], 1),
                        joint["dragForce"].within(0, 1, 0.5),
                        (down * space.facing * space.length(joint["gravityPower"], 0)).tolist(),
                        space.length(joint["hitRadius"], 0),
                        sorted(hit),
                        centre,
                    )

    def _tail(self, node: int, following: Entry) -> Array:
        tree = self._tree
        if following.names_one():
            return self._space.point(tree.place(tree.index(following)))
        parent = tree.parents[node] if tree.parents[node] >= 0 else node
        onward = rotations.unit(tree.place(node) - tree.place(parent), (0, 0, 0))
        return self._space.point(tree.place(node) + LAST_TAIL * onward)

    def _collider(self, collider: Entry) -> Collider:
        node, capsule = self._tree.index(collider["node"]), collider["shape"]["capsule"]
        shape = capsule or collider["shape"]["sphere"]
        start = shape["offset"].numbers(0, 0, 0)
        end = shape["tail"].numbers(0, 0, 0) if capsule else start
        radius = self._space.length(shape["radius"], 0)
        return Collider(node, self._point(node, start), self._point(node, end), radius)

    def _constraints(self, moving: set[int]) -> list[Constraint]:
        """Those on the moving nodes, each after any that moves what it depends on."""
        tree = self._tree
        turns = rotations.from_matrices(tree.world[:, :3, :3] * self._space.facing[:, None])
        turns = np.vstack([turns, rotations.IDENTITY])  # for the parent of a root
        found: dict[int, Constraint] = {}
        kinds: Any = ("roll", "aim", "rotation")
        for node, entry in enumerate(tree.nodes):
            rules = entry["extensions"]["VRMC_node_constraint"]["constraint"]
            for kind in (kind for kind in kinds if rules[kind]["source"].names_one()):
                source = tree.index(rules[kind]["source"])
                named = rules[kind][f"{kind}Axis"].text() or "X"
                if named[-1:] not in ("X", "Y", "Z"):
                    raise rules[kind].damaged()
                axis = rotations.as_matrices(turns[[node]])[0, :, "XYZ".index(named[-1])]
                axis = -axis if named.startswith("Negative") else axis
                pair = (
                    [tree.parents[node], tree.parents[source]] if kind == "roll" else [node, source]
                )
                frame = rotations.product(turns[pair[0]], rotations.inverse(turns[pair[1]]))
                weight = rules[kind]["weight"].within(0, 1, 1)
                found[node] = Constraint(kind, node, source, weight, axis.tolist(), frame.tolist())
        # A node's "turn" is its own rotation; its "place" also needs every rotation above it.
        graph: TopologicalSorter[tuple[str, int]] = TopologicalSorter()
        for node, parent in enumerate(tree.parents):
            graph.add(("place", node), ("place", parent), ("turn", parent))
        for node, each in found.items():
            aims = each.kind == "aim"
            needs = [("place", node), ("place", each.source)] if aims else [("turn", each.source)]
            graph.add(("turn", node), *needs)
        try:
            order = [
                node for what, node in graph.static_order() if what == "turn" and node in found
            ]
        except CycleError:
            raise Failure(_("Its constraints form a loop.")) from None
        needed = set(moving)
        for node in reversed(order):
            if node in needed:
                needed |= tree.with_ancestors({found[node].source}, known=needed)
        return [found[node] for node in order if node in needed]
