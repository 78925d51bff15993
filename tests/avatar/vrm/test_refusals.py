"""A damaged or oversized file is refused with its reason, and nothing else ever happens."""

import io
import random
import struct
import zlib
from collections import Counter
from functools import reduce
from operator import getitem

import numpy as np
import pytest
from PIL import Image
from support import vrm_files
from support.vrm_damage import damaged, load_and_draw
from support.vrm_loaded import SQUARE, load, refusal, square, textured

from pomelo_assistant import i18n
from pomelo_assistant.avatar.puppet import Puppet


def changed(file, place, value):
    *steps, last = (int(step) if step.isdigit() else step for step in place.split("."))
    reduce(getitem, steps, file.json)[last] = value
    return file


@pytest.mark.parametrize(
    ("place", "value", "reason"),
    [
        ("nodes.4.children", [0], "nodes form a loop"),
        ("nodes.4.children", [1], "damaged at nodes[4].children[0]"),
        ("nodes.4.children", [999], "damaged at nodes[4].children[0]"),
        ("nodes.1.translation", [0, float("nan"), 0], "damaged at nodes[1].translation"),
        ("nodes.1.rotation", "up", "damaged at nodes[1].rotation"),
        ("nodes", [{}] * 10_001, "more than 10,000 nodes"),
        ("skins.0.joints", [0], "JOINTS_0"),
        ("meshes.0.primitives.0.material", 99, "primitives[0].material"),
        ("meshes.0.primitives", [], "nothing in it to draw"),
        ("accessors.1.count", 9999, "damaged at accessors[1]"),
        ("bufferViews.0.byteLength", 10**9, "damaged at bufferViews[0]"),
        ("images.0", {"uri": "skin.png"}, "needs another file"),
        ("extensions", {}, "not a VRM avatar"),
        ("extensions", {"VRMC_vrm_animation": {}}, "an animation, not an avatar"),
        ("extensions.VRMC_vrm.humanoid.humanBones.leftFoot", None, "needs: leftFoot"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_reason_names_the_fault(place, value, reason):
    assert reason in refusal(changed(vrm_files.humanoid(triangles=0), place, value))


def test_the_reason_is_translated():
    with i18n.speaking("zh_TW"):
        assert refusal(b"hello") == "這不是 VRM 檔。"


def test_a_bad_index_or_position():
    file = square()
    file.primitive["indices"] = file.accessor([0, 1, 4], "u2")
    assert "primitives[0].indices" in refusal(file)
    file = square()
    file.primitive["attributes"]["POSITION"] = file.accessor([*SQUARE[:3], (0, np.inf, 0)])
    assert "POSITION" in refusal(file)


@pytest.mark.parametrize(
    ("corners", "primitives", "nodes", "reason"),
    [(3000, 1, 1001, "1,000,000 triangles"), (3, 101, 100, "10,000 pieces")],
)
def test_a_small_file_that_repeats_its_mesh(corners, primitives, nodes, reason):
    file = square()
    file.primitive["indices"] = file.accessor(np.arange(corners) % 4, "u1")
    file.json["meshes"][0]["primitives"] *= primitives
    file.json["scenes"][0]["nodes"] += [file.add("nodes", {"mesh": 0}) for _ in range(nodes)]
    assert reason in refusal(file)


def test_an_array_of_zeros_takes_no_room_in_the_file_but_counts():
    file = square()
    zeros = file.add("accessors", {"componentType": 5126, "type": "VEC3", "count": 10**10})
    file.primitive["attributes"]["POSITION"] = zeros
    assert "more than 200,000,000 numbers" in refusal(file)


def png_claiming(width, height):
    Image.new("RGB", (1, 1)).save(png := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">2I", width, height) + png.getvalue()[24:29]
    return png.getvalue()[:12] + header + zlib.crc32(header).to_bytes(4) + png.getvalue()[33:]


def test_large_textures_are_refused_by_their_headers():
    assert "8,192 pixels wide" in refusal(textured(png_claiming(100_000, 100_000)))
    file = square()
    for number in range(9):
        texture = {"index": file.texture(png_claiming(8192, 8192))}
        file.add("materials", {"pbrMetallicRoughness": {"baseColorTexture": texture}})
        file.json["meshes"][0]["primitives"].append(file.primitive | {"material": number + 1})
    assert "600,000,000 pixels" in refusal(file)


def test_only_whole_pngs_and_jpegs_are_decoded():
    noise = Image.effect_noise((64, 64), 50)
    noise.save(png := io.BytesIO(), "PNG")
    assert "isn't a whole PNG or JPEG" in refusal(textured(png.getvalue()[:500]))
    assert "isn't a whole PNG or JPEG" in refusal(textured(noise, "TIFF"))


def test_an_image_that_no_material_uses_is_not_even_opened():
    file = square()
    file.texture(b"a broken thumbnail")
    assert load(file).textures == []


@pytest.mark.parametrize(
    "make",
    [vrm_files.elaborate, lambda: vrm_files.humanoid(0, 0, 8), vrm_files.animation],
    ids=["1.0", "0.x", "vrma"],
)
def test_random_damage_is_survived_or_refused(make):
    original, chance = bytes(make()), random.Random(0)
    puppet, is_clip = Puppet(load(vrm_files.humanoid(triangles=0))), make is vrm_files.animation
    outcomes = Counter(load_and_draw(damaged(original, chance), is_clip, puppet) for _ in range(60))
    assert outcomes[True] > 5 and outcomes[False] > 5
