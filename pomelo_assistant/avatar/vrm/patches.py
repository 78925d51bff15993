"""Sorts triangles into runs that share a paint and a part, in the order of drawing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pomelo_assistant.avatar.character import MAX_SURFACES, Paint, Patch
from pomelo_assistant.avatar.vrm.glb import Array
from pomelo_assistant.avatar.vrm.materials import Material
from pomelo_assistant.avatar.vrm.parts import PARTS


class Patchwork(NamedTuple):
    order: Array  # of the triangles
    patches: list[Patch]
    paints: list[Paint]
    paint_of: dict[int, int]  # by material


def patchwork(
    materials: Sequence[Material],
    paints: Mapping[int, Paint],
    painted: Array,
    parts: Array,
    solid: Array,
) -> Patchwork:
    """The arrays give each triangle's material, its part, and whether it is solid all over.

    Such a triangle is quicker to draw with an opaque copy of its paint, before the rest.
    """
    queue = sorted(range(len(materials)), key=lambda number: materials[number].order())
    ranks = np.argsort(queue)[painted]
    shape = 2, len(queue), len(PARTS)
    keys = np.ravel_multi_index((~solid, ranks, parts), shape)
    if len(np.unique(keys)) > MAX_SURFACES:  # Then each material is one patch, of its usual part.
        tally = np.zeros(shape[1:], int)
        np.add.at(tally, (ranks, parts), 1)
        keys = np.ravel_multi_index((1, ranks, tally.argmax(1)[ranks]), shape)

    work = Patchwork(keys.argsort(kind="stable"), [], [], {})
    opaque_copy_of: dict[int, int] = {}
    for key, count in zip(*np.unique(keys, return_counts=True), strict=True):
        as_given, rank, part = map(int, np.unravel_index(key, shape))
        material, numbers = queue[rank], work.paint_of if as_given else opaque_copy_of
        if material not in numbers:
            numbers[material], paint = len(work.paints), paints[material]
            work.paints.append(paint if as_given else paint._replace(alpha="opaque"))
        work.patches.append(Patch(int(count), numbers[material], PARTS[part]))
    return work
