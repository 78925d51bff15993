"""Which triangles count as head, ear or body when they are touched."""

import re
from collections.abc import Sequence

import numpy as np

from pomelo_assistant.avatar.figure import Bone, Part
from pomelo_assistant.avatar.vrm.glb import Array
from pomelo_assistant.avatar.vrm.meshes import Geometry

PARTS: tuple[Part, ...] = ("body", "head", "ear")
BODY, HEAD, EAR = range(3)
EAR_NAME = re.compile(r"(?<![A-Za-z])(ears?|EARS?)(?![A-Za-z])|Ears?(?![a-z])|(?i:mimi(?!c))|耳")


def parts_of(geometry: Geometry, bones: Sequence[Bone], labels: Sequence[str]) -> Array:
    """Ears are those with bones so named, and the sides of the head at the height of the eyes."""
    of_bone = np.full(len(bones) + 1, BODY)  # The last is the parent of the roots.
    for number, (bone, label) in enumerate(zip(bones, labels, strict=True)):
        part = HEAD if bone.name == "head" else of_bone[bone.parent]
        of_bone[number] = EAR if part == HEAD and EAR_NAME.search(label) else part
    heaviest = geometry.vertices["bones"][:, 0]
    parts = np.sort(of_bone[heaviest][geometry.triangles], axis=1)[:, 1]
    pivots = {bone.name: bone.pivot for bone in bones}
    corners = geometry.vertices["position"][geometry.triangles]
    if not (on_head := parts == HEAD).any():
        return parts
    middle, chin, _front = pivots["head"]
    low, high = corners[..., 1].min(1), corners[..., 1].max(1)
    height = high[on_head].max() - chin
    eyes = pivots["leftEye"][1] if "leftEye" in pivots else chin + 0.35 * height
    level = on_head & (low < eyes + 0.12 * height) & (high > eyes - 0.18 * height)
    if level.any():
        aside = abs(corners[..., 0].mean(1) - middle)
        parts[level & (aside >= 0.85 * np.percentile(aside[level], 90))] = EAR
    return parts
