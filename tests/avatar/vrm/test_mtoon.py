"""Matcaps, rim light and scrolling, from the file to the picture."""

import math

import numpy as np
import pytest
from support.squares import draw, square, squares
from support.vrm_files import humanoid
from support.vrm_loaded import load, textured
from support.vrm_loaded import square as square_file
from support.vrm_studio import studio

from pomelo_assistant.avatar._rasterizer import Texture
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.puppet import Puppet, mtoon
from pomelo_assistant.avatar.skins import make_skin

ALPHAS = pytest.mark.parametrize("alpha", ["opaque", "mask", "blend"])
QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]]).repeat(8, 0)
QUARTERS = QUARTERS.repeat(8, 1)
RIM = {
    "parametricRimColorFactor": [0.5, 0.25, 0],
    "parametricRimFresnelPowerFactor": 2,
    "parametricRimLiftFactor": 0.1,
}


def toon(grey=0, pictures=None, **fields):
    """Evenly lit, in that linear grey."""
    file = square_file(pbrMetallicRoughness={"baseColorFactor": [grey] * 3 + [1]})
    fields |= {name: {"index": file.texture(each)} for name, each in (pictures or {}).items()}
    fields["shadeColorFactor"] = [grey] * 3
    file.json["materials"][0]["extensions"] = {"VRMC_materials_mtoon": fields}
    return load(file)


def seen(character, normal, column=20, yaw=0, **changes):
    """The red, green and blue of a square with that normal."""
    textures = [Texture(texels, *size, u, v) for *size, texels, u, v in character.textures]
    material = mtoon.material(character.paints[0]._replace(**changes), textures, False)
    pixel = draw(squares(square(normal=normal)), material, yaw=yaw)[20, column]
    return tuple(int(pixel).to_bytes(4)[1:])


def srgb(linear):
    return 255 * (12.92 * linear if linear < 0.0031308 else 1.055 * linear ** (1 / 2.4) - 0.055)


@ALPHAS
@pytest.mark.parametrize("grey", [0, 0.2, 0.9])
def test_rim_light_adds_to_the_colour_as_the_specification_says(alpha, grey):
    character = toon(grey, **RIM)
    for angle in map(math.radians, (0, 30, 60, 80, 120)):
        rim = min(1, 1.1 - math.cos(angle)) ** 2
        expected = [srgb(min(1, grey + rim * each)) for each in RIM["parametricRimColorFactor"]]
        normal = 0.6 * math.sin(angle), -0.8 * math.sin(angle), math.cos(angle)
        assert seen(character, normal, alpha=alpha) == pytest.approx(expected, abs=9)


@ALPHAS
def test_a_matcap_is_upright_and_tinted(alpha):
    character = toon(pictures={"matcapTexture": QUARTERS}, matcapFactor=[1, 1, 0.216])
    found = [seen(character, (x, y, 1), alpha=alpha) for y in (1, -1) for x in (-1, 1)]
    assert found == [(255, 0, 0), (0, 255, 0), (0, 0, 128), (255, 255, 0)]


def test_a_back_face_takes_the_matcap_as_its_own_side():
    character = toon(pictures={"matcapTexture": QUARTERS})
    assert seen(character, (1, 1, 1), yaw=math.pi, two_sided=True) == (255, 255, 0)


@ALPHAS
def test_the_rim_texture_masks_it(alpha):
    halves = np.array([[(0, 0, 0)] * 8 + [(255, 255, 255)] * 8] * 2)
    character = toon(pictures={"rimMultiplyTexture": halves}, **RIM)
    assert seen(character, (1, 0, 0), 13, alpha=alpha) == (0, 0, 0)
    assert seen(character, (1, 0, 0), 26, alpha=alpha) == seen(toon(**RIM), (1, 0, 0))


@pytest.mark.parametrize(("power", "kept"), [(0, True), (3, False)])
def test_a_faint_light_is_left_out_if_only_the_very_edge_has_it(power, kept):
    character = toon(parametricRimColorFactor=[0.02] * 3, parametricRimFresnelPowerFactor=power)
    assert (character.paints[0].sheen >= 0) == kept


def test_black_placeholders_cost_nothing_and_both_versions_shine_alike():
    old, new = (load(studio(version, 3000, 64)) for version in (0, 1))
    shining = [[paint.sheen for paint in each.paints] for each in (old, new)]
    assert shining[0] == shining[1] and -1 in shining[0] and len(set(shining[0])) == 3
    assert all(old.textures[n] == new.textures[n] for n in shining[0] if n >= 0)


def scrolling(sampler=None, **fields):
    fields |= {"uvAnimationScrollXSpeedFactor": 1, "shadeMultiplyTexture": {"index": 5}}
    return load(textured(QUARTERS, sampler=sampler, extensions={"VRMC_materials_mtoon": fields}))


def test_a_texture_scrolls_through_a_cycle_and_is_still_while_it_stands():
    character = scrolling()
    still = character._replace(paints=[each._replace(scroll=(0, 0)) for each in character.paints])

    def moved(pose):
        ours, theirs = (
            Puppet(each).paint(pose, make_skin(0, False, ""), 60) for each in (character, still)
        )
        return ours.pixels != theirs.pixels

    assert moved(Pose("dance", 0.5))
    assert not any(map(moved, (Pose("dance", 0), Pose("dance", 1), Pose("idle", 0.5))))


def test_a_scroll_that_could_not_loop_or_has_a_mask_stays_still():
    assert not any(scrolling({"wrapS": 33071}).paints[0].scroll)
    assert not any(scrolling(uvAnimationMaskTexture={"index": 0}).paints[0].scroll)


def test_an_old_files_scroll_runs_upward_and_is_scaled_with_its_texture():
    file = humanoid(0)
    skin = file.json["extensions"]["VRM"]["materialProperties"][0]
    skin["floatProperties"] |= {"_UvAnimScrollX": 1, "_UvAnimScrollY": 0.5}
    skin["vectorProperties"]["_MainTex"] = [0, 0, 2, 3]
    assert [paint.scroll for paint in load(file).paints if any(paint.scroll)] == [[2, -1.5]]
