"""Looks into what the loader makes of a generated file."""

import numpy as np
import pytest

from pomelo_assistant.avatar.robot.modelling import VERTEX
from pomelo_assistant.avatar.vrm.avatar import read_avatar
from pomelo_assistant.avatar.vrm.pieces import MOVE
from pomelo_assistant.failure import Failure
from support.vrm_files import humanoid
from support.vrm_shapes import NODES

SQUARE = [(0, 1, 0.3), (0.4, 1, 0.3), (0, 1.4, 0.3), (0.4, 1.4, 0.3)]
SQUARE_UV = [(0, 1), (1, 1), (0, 0), (1, 0)]


def load(file, size=130):
    return read_avatar(bytes(file), size)


def refusal(file, read=load):
    with pytest.raises(Failure) as raised:
        read(file)
    return str(raised.value)


def vertices(character):
    return np.frombuffer(character.vertices, VERTEX)


def corners(character):
    return vertices(character)[np.frombuffer(character.triangles, "u4").reshape(-1, 3)]


def facing(character):
    """Each triangle's normal by its winding, as long as twice its area."""
    a, b, c = corners(character)["position"].transpose(1, 0, 2)
    return np.cross(b - a, c - a)


def moves(character, expression):
    ((morph, _weight),) = character.expressions[expression].morphs
    return np.frombuffer(character.morphs[morph], MOVE)


def texels(character, number=0):
    """RGBA."""
    texture = character.textures[number]
    stored = np.frombuffer(texture.texels, "u1").reshape(texture.height, texture.width, 4)
    return stored[..., [2, 1, 0, 3]]


def bone(character, name):
    return [each.name for each in character.bones].index(name)


def square(**material):
    """A skeleton whose only mesh is a square on a node of its own, 1.32 m above the ankles."""
    file = humanoid(triangles=0, texture=2)
    attributes = {"POSITION": file.accessor(SQUARE), "TEXCOORD_0": file.accessor(SQUARE_UV)}
    indices = file.accessor([0, 1, 2, 2, 1, 3], "u2")
    file.primitive = {"attributes": attributes, "indices": indices, "material": 0}
    file.json["meshes"] = [{"primitives": [file.primitive]}]
    file.json["materials"] = [material]
    file.node = file.json["nodes"][len(NODES)] = {"mesh": 0}
    return file


def textured(image, form="PNG", sampler=None, **material):
    file = square(**material)
    texture = {"index": file.texture(image, form, **sampler or {})}
    file.json["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": texture}
    return file
