"""Damages VRM files at random, for the property test and for tools/fuzz_vrm.py."""

import copy
import struct
import warnings
from contextlib import suppress

from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar.character import Character
from pomelo_assistant.avatar.clip import Clip
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.puppet import Puppet
from pomelo_assistant.avatar.retarget import as_animation
from pomelo_assistant.avatar.skins import chosen_skin
from pomelo_assistant.avatar.vrm.animation import read_clip
from pomelo_assistant.avatar.vrm.avatar import read_avatar
from pomelo_assistant.failure import Failure
from support.gltf import Gltf

NUMBERS = [-2, -1, 0, 1, 2, 3, 5, 6, 0.5, 255, 5121, 5126, 65536, 2**31, 1e-30, 1e11, -1e11, 1e300]
ODDITIES = [None, True, "", "VEC2", "\ud800\0", "file:///x", [], [0], {}, float("nan"), 10**400]
FLOATS = [float("nan"), float("inf"), 3e38, 1e11, -1e11, 1e-38, 0.0, -1.0]


def damaged(content, random):
    file = Gltf.parse(content)
    for _fault in range(random.choice((1, 1, 2, 5))):
        (_damage_json if random.random() < 0.8 else _damage_data)(file, random)
    content = bytearray(bytes(file))
    if random.random() < 0.03:
        content[random.randrange(random.choice((28, len(content))))] = random.randrange(256)
    return bytes(content[: random.randrange(len(content))] if random.random() < 0.02 else content)


def _damage_json(file, random):
    """Each field of the format is as likely as any other, however often it occurs."""
    fields = {}
    for field, holder, key in _places(file.json, ""):
        fields.setdefault(field, []).append((holder, key))
    alike = random.choice(list(fields.values()))
    holder, key = random.choice(alike)
    roll = random.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.3:
        other, other_key = random.choice(alike)
        holder[key] = copy.deepcopy(other[other_key])
    elif roll < 0.4:
        holder[key] = random.randrange(60)
    else:
        value = random.choice(NUMBERS if roll < 0.8 else ODDITIES)
        for each, its_key in alike if random.random() < 0.15 else [(holder, key)]:
            each[its_key] = copy.deepcopy(value)


def _places(value, field):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            inner = f"{field}.{key if isinstance(key, str) and len(value) < 15 else ''}"
            yield inner, value, key
            yield from _places(value[key], inner)


def _damage_data(file, random):
    word = random.choice([struct.pack("<f", random.choice(FLOATS)), random.randbytes(4)])
    start = random.randrange(len(file.binary) // 4) * 4
    words = min(random.choice((1, 1, 3, 200)), (len(file.binary) - start) // 4)
    file.binary[start : start + 4 * words] = word * words


def load_and_draw(content, is_clip, puppet):
    """True if it loads, and False if it is refused with a reason. Anything else raises."""
    skin = chosen_skin(False, "")
    with warnings.catch_warnings(), suppress(Failure):
        warnings.simplefilter("error", RuntimeWarning)
        if is_clip:
            clip = Clip.unpack(read_clip(content).pack())
            repertoire.clips["damaged"] = as_animation("damaged", clip)
            try:
                puppet.paint(Pose("damaged", phase=0.4), skin, 32)
            finally:
                del repertoire.clips["damaged"]
        else:
            puppet = Puppet(Character.unpack(read_avatar(content, 60).pack()))
            puppet.paint(Pose("wave", phase=0.3, expression="happy", blink=1, mouth=1), skin, 32)
        return True
    return False
