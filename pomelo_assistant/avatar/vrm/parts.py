"""Which triangles count as head, ear or body when they are touched."""

import re
from collections.abc import Mapping

import numpy as np

from pomelo_assistant.avatar.figure import Part
from pomelo_assistant.avatar.vrm.glb import Array
from pomelo_assistant.avatar.vrm.meshes import Geometry
from pomelo_assistant.avatar.vrm.nodes import Tree
from pomelo_assistant.avatar.vrm.skeleton import Space

PARTS: tuple[Part, ...] = ("body", "head", "ear")
BODY, HEAD, EAR = range(3)
EAR_NAME = re.compile(r"(?<![A-Za-z])(ears?|EARS?)(?![A-Za-z])|Ears?(?![a-z])|(?i:mimi(?!c))|耳")


def parts_of(geometry: Geometry, tree: Tree, humanoid: Mapping[str, int], space: Space) -> Array:
    """Ears are those with bones so named, and the sides of the head at the height of the eyes."""
    of_node = np.full(len(tree.nodes), BODY)
    for node in tree.below(humanoid["head"]):
        named = EAR_NAME.search(tree.nodes[node]["name"].text())
        of_node[node] = EAR if named or of_node[tree.parents[node]] == EAR else HEAD
    heaviest = geometry.vertices["bones"][:, 0]
    parts = np.sort(of_node[heaviest][geometry.triangles], axis=1)[:, 1]
    corners = geometry.vertices["position"][geometry.triangles]
    if not (on_head := parts == HEAD).any():
        return parts
    middle, chin, _front = space.point(tree.place(humanoid["head"]))
    low, high = corners[..., 1].min(1), corners[..., 1].max(1)
    height = high[on_head].max() - chin
    eyes = chin + 0.35 * height
    if "leftEye" in humanoid:
        eyes = space.point(tree.place(humanoid["leftEye"]))[1]
    level = on_head & (low < eyes + 0.12 * height) & (high > eyes - 0.18 * height)
    if level.any():
        aside = abs(corners[..., 0].mean(1) - middle)
        parts[level & (aside >= 0.85 * np.percentile(aside[level], 90))] = EAR
    return parts
