"""Every mesh in the scene as one list of triangles, posed as it stands at rest."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pomelo_assistant.avatar.robot.modelling import VERTEX
from pomelo_assistant.avatar.vrm import limits
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.glb import Array, Glb
from pomelo_assistant.avatar.vrm.materials import Material
from pomelo_assistant.avatar.vrm.nodes import Tree
from pomelo_assistant.avatar.vrm.pieces import FAN, MOVE, STRIP, TRIANGLES, Bind, Piece


class Geometry(NamedTuple):
    vertices: Array  # of VERTEX, with nodes for bones; each belongs to one material
    triangles: Array
    materials: Array  # for each triangle
    morphs: Mapping[str, Array]  # of MOVE, by expression

    def only(self, chosen: Array) -> "Geometry":
        """Those triangles in that order, and the vertices that they use."""
        triangles = self.triangles[chosen]
        used = np.zeros(len(self.vertices), bool)
        used[triangles] = True
        numbers = np.cumsum(used) - 1
        morphs = {name: moves[used[moves["vertex"]]] for name, moves in self.morphs.items()}
        for moves in morphs.values():
            moves["vertex"] = numbers[moves["vertex"]]
        return Geometry(self.vertices[used], numbers[triangles], self.materials[chosen], morphs)


def read_geometry(
    glb: Glb, tree: Tree, materials: Sequence[Material], binds: Mapping[str, Sequence[Bind]]
) -> Geometry:
    """The last of `materials` is for primitives that name none."""
    binds_of: dict[int, dict[str, list[Bind]]] = defaultdict(lambda: defaultdict(list))
    for name, bound in binds.items():
        for bind in bound:
            binds_of[bind.node][name].append(bind)
    vertices, triangles, painted = (
        [np.empty(0, VERTEX)],
        [np.empty((0, 3), int)],
        [np.empty(0, int)],
    )
    morphs = {name: [np.empty(0, MOVE)] for name in binds}
    moved, first = limits.Budget(limits.MOVES), 0
    for node, mesh, primitive in list(_primitives(glb, tree)):
        reference, material = primitive["material"], len(materials) - 1
        if reference.names_one() and material:
            material = reference.index(material)
        piece = Piece(glb, primitive, materials[material])
        if not len(piece.triangles):
            continue
        defaults = tree.nodes[node]["weights"].items() or mesh["weights"].items()
        shapes = [Bind(node, target, weight.number()) for target, weight in enumerate(defaults)]
        vertices.append(piece.pose(tree, node, shapes))
        triangles.append(piece.triangles + first)
        painted.append(np.full(len(piece.triangles), material))
        for name, bound in binds_of[node].items():
            moves = piece.moves(bound)
            moved.spend(len(moves))
            moves["vertex"] += first
            morphs[name].append(moves)
        first += len(vertices[-1])
    joined = {name: np.concatenate(moves) for name, moves in morphs.items()}
    joined = {name: moves for name, moves in joined.items() if len(moves)}
    return Geometry(
        np.concatenate(vertices), np.concatenate(triangles), np.concatenate(painted), joined
    )


def _primitives(glb: Glb, tree: Tree) -> Iterator[tuple[int, Entry, Entry]]:
    """Counted from the description alone, as one mesh may hang on any number of nodes."""
    pieces, triangles = limits.Budget(limits.PIECES), limits.Budget(limits.TRIANGLES)
    meshes = glb.root["meshes"].items()
    for node in tree.shown(glb.root):
        if not tree.nodes[node]["mesh"].names_one():
            continue
        mesh = tree.nodes[node]["mesh"].pick(meshes)
        for primitive in mesh["primitives"].items():
            pieces.spend(1)
            mode, positions = (
                primitive["mode"].whole(TRIANGLES),
                primitive["attributes"]["POSITION"],
            )
            if mode in (TRIANGLES, STRIP, FAN) and positions.names_one():
                indices = primitive["indices"]
                corners = glb.count(indices if indices.names_one() else positions)
                triangles.spend(corners // 3 if mode == TRIANGLES else corners)
                yield node, mesh, primitive
