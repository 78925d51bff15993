"""Materials and their textures."""

import numpy as np
import pytest
from PIL import Image
from support.vrm_files import humanoid, presets
from support.vrm_loaded import SQUARE_UV, corners, load, square, texels, textured, vertices

TOON = "VRMC_materials_mtoon"


def halves(left, right, side=512):
    return np.tile(np.repeat([left, right], side // 2, 0), (side, 1, 1))


@pytest.mark.parametrize(
    ("mode", "form", "colour", "expected"),
    [
        ("RGB", "JPEG", (200, 100, 50), (200, 100, 50)),
        ("CMYK", "JPEG", (0, 255, 255, 0), (255, 0, 0)),
        ("L", "JPEG", 90, (90, 90, 90)),
        ("P", "PNG", (200, 100, 50), (200, 100, 50)),
        ("1", "PNG", 1, (255, 255, 255)),
        ("I;16", "PNG", 0x5000, (80, 80, 80)),
        ("LA", "PNG", (90, 0), (90, 90, 90)),
        ("RGBA", "PNG", (200, 100, 50, 0), (200, 100, 50)),  # An opaque material ignores alpha.
    ],
)
def test_each_kind_of_image(mode, form, colour, expected):
    found = texels(load(textured(Image.new(mode, (300, 300), colour), form)))
    assert np.allclose(found, (*expected, 255), atol=2)


def test_a_texture_has_about_a_texel_for_each_sample_and_is_never_stretched():
    file = textured(np.zeros((512, 1024, 3)))
    areas = [texels(load(file, size)).size // 4 for size in (130, 260, 2048)]
    across = 2.4 * 130 * 0.4 / 1.32
    assert areas == pytest.approx([across**2, 4 * across**2, 512 * 1024], rel=0.03)


def test_a_texture_on_a_strand_keeps_its_length_and_loses_its_width():
    file = textured(np.zeros((512, 512, 3)))
    file.node["scale"] = [0.25, 1, 1]
    height, width, _channels = texels(load(file)).shape
    assert (width, height) == (24, 95)


def test_the_colour_of_clear_texels_seeps_nowhere():
    image = halves((255, 0, 0, 255), (0, 255, 0, 0))
    found = texels(load(textured(image, alphaMode="BLEND")))[0]
    last = np.flatnonzero(found[:, 3] > 3)[-1]
    assert (found[: last + 2, :3] == (255, 0, 0)).all()
    assert found[last + 2 :, 3].max() == 0


@pytest.mark.parametrize("alpha", ["OPAQUE", "MASK"])
@pytest.mark.parametrize("repeat", [0, -1])
def test_what_lies_between_the_islands_of_an_atlas_opens_no_seam(alpha, repeat):
    image = np.zeros((1024, 1024, 4))
    image[300:700, 300:700] = 255
    file = textured(image, alphaMode=alpha)
    island = (np.array(SQUARE_UV) * 398 + 301) / 1024
    file.primitive["attributes"]["TEXCOORD_0"] = file.accessor(island + repeat)
    character = load(file)
    found = texels(character)
    first, last = (island[[2, 1], 0] * len(found) + (-0.5, 0.5)).astype(int)  # the filter's reach
    assert len(found) < 300 and found[first : last + 1, first : last + 1].min() > 250
    assert [character.paints[patch.paint].alpha for patch in character.patches] == ["opaque"]


@pytest.mark.parametrize(
    ("writes_depth", "opacity", "drawn"),
    [(True, 255, "opaque"), (True, 200, "blend"), (False, 255, "blend")],
)
def test_a_solid_blend_is_opaque_if_it_writes_depth(writes_depth, opacity, drawn):
    toon = {TOON: {"transparentWithZWrite": writes_depth}}
    character = load(textured(np.full((8, 8, 4), opacity), alphaMode="BLEND", extensions=toon))
    assert [paint.alpha for paint in character.paints] == [drawn]


def test_pixel_art_stays_sharp_and_keeps_its_wrapping():
    sampler = {"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}
    character = load(textured(halves((0, 0, 0), (255, 255, 255), 4), sampler=sampler))
    assert texels(character)[0, :, 0].tolist() == [0] * 16 + [255] * 16
    assert character.textures[0][3:] == ("clamp", "mirror")


def test_clear_triangles_go_and_solid_ones_turn_opaque_unless_an_expression_may_change_that():
    image = halves((9, 9, 9, 255), (9, 9, 9, 0))
    file = textured(image, alphaMode="MASK")
    for left in (0.1, 0.45, 0.7):
        uv = file.accessor([(left, 0.9), (left + 0.1, 0.9), (left, 0.1), (left + 0.1, 0.1)])
        attributes = file.primitive["attributes"] | {"TEXCOORD_0": uv}
        file.json["meshes"][0]["primitives"].append(file.primitive | {"attributes": attributes})

    def drawn():
        character = load(file)
        return [(character.paints[p.paint].alpha, p.triangles) for p in character.patches]

    assert drawn() == [("opaque", 2), ("mask", 4)]
    presets(file)["happy"]["textureTransformBinds"] = [{"material": 0, "offset": [0.5, 0]}]
    assert drawn() == [("mask", 8)]


def test_the_order_of_drawing():
    def material(alpha, **toon):
        glass = {"baseColorFactor": [1, 1, 1, 0.5]}
        return {"alphaMode": alpha, "pbrMetallicRoughness": glass, "extensions": {TOON: toon}}

    file = square()
    file.json["materials"] = [
        material("BLEND", renderQueueOffsetNumber=0),
        material("BLEND", renderQueueOffsetNumber=-1),
        material("BLEND", renderQueueOffsetNumber=5, transparentWithZWrite=True),
        material("OPAQUE"),
    ]
    for number, each in enumerate(file.json["materials"]):
        each["alphaCutoff"] = number / 10
    file.json["meshes"][0]["primitives"] = [file.primitive | {"material": n} for n in range(4)]
    character = load(file)
    assert [character.paints[p.paint].cutoff for p in character.patches] == [0.3, 0.2, 0.1, 0]


def test_unlit_plain_and_missing_materials():
    red = {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "emissiveFactor": [0, 1, 0]}
    (unlit,) = load(square(**red, extensions={"KHR_materials_unlit": {}})).paints
    (plain,) = load(square(**red)).paints
    assert (unlit.shade, unlit.emission) == ([1, 0, 0], [0, 0, 0])
    assert (plain.shade, plain.emission) == ([0.45, 0, 0], [0, 1, 0])
    file = square(**red)
    del file.primitive["material"]
    assert list(load(file).paints[0].colour) == [1, 1, 1, 1]


def test_emission_is_added_in_the_light_and_in_the_shade():
    file = textured(np.full((8, 8, 3), (255, 0, 0)), emissiveFactor=[0, 0, 1])
    glow = file.texture(halves((0, 0, 0), (255, 255, 255), 8))
    file.json["materials"][0]["emissiveTexture"] = {"index": glow}
    character = load(file)
    (paint,) = character.paints
    lit, shaded = (texels(character, n)[0, ::7, :3] for n in (paint.texture, paint.shade_texture))
    assert np.allclose(lit, [(255, 0, 0), (255, 0, 255)], atol=1)
    assert np.allclose(shaded, [(179, 0, 0), (179, 0, 255)], atol=1)


def test_a_texture_transform_and_its_set_of_coordinates():
    file = textured(np.zeros((2, 2, 3)))
    file.primitive["attributes"]["TEXCOORD_1"] = file.accessor([(1, 0)] * 4)
    transform = {"offset": [0, 1], "rotation": np.pi / 2, "scale": [0.5, 0.5], "texCoord": 1}
    reference = file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
    reference["extensions"] = {"KHR_texture_transform": transform}
    assert np.allclose(vertices(load(file))["uv"], (0, 0.5), atol=1e-6)


def test_an_outline_is_scaled_with_the_figure_and_thinned_by_its_texture():
    toon = {"outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.0132}
    file = square(extensions={TOON: toon})
    mask = file.texture(halves((0, 255, 0), (255, 0, 255), 8), wrapS=33071, wrapT=33071)
    toon["outlineWidthMultiplyTexture"] = {"index": mask}
    character = load(file)
    assert character.paints[0].outline_width == pytest.approx(0.01)
    assert vertices(character)["shade"].tolist() == [0, 1, 0, 1]


def test_old_unlit_shaders_and_a_missing_shade_texture():
    file = humanoid(0)
    old = file.json["extensions"]["VRM"]["materialProperties"]
    del old[0]["textureProperties"]["_ShadeTexture"]
    old[4]["shader"] = "VRM/UnlitTransparentZWrite"
    old[4]["vectorProperties"]["_Color"] = [0.5, 1, 1, 0.5]
    skin, *_others, mouth, _eyes = load(file).paints
    assert skin.shade_texture == skin.texture >= 0
    assert (mouth.alpha, mouth.writes_depth) == ("blend", True)
    assert [*mouth.shade, 0.5] == mouth.colour == pytest.approx([0.5**2.2, 1, 1, 0.5])


def test_old_emission_is_linear_and_an_old_screen_width_is_of_half_the_screen():
    file = humanoid(0)
    skin = file.json["extensions"]["VRM"]["materialProperties"][0]
    skin["textureProperties"] = {}
    skin["vectorProperties"]["_EmissionColor"] = [0.5, 0, 0, 1]
    skin["floatProperties"] |= {"_OutlineWidthMode": 2, "_OutlineWidth": 1}
    (paint,) = (paint for paint in load(file).paints if paint.texture < 0)
    assert (paint.emission, paint.outline_width) == ([0.5, 0, 0], 0.005)


def test_the_most_materials_still_fit_the_rasterizer():
    file = humanoid(triangles=0)
    strand = file.json["meshes"][0]["primitives"][0]  # of the head, so head and ear
    file.json["meshes"][0]["primitives"] = [strand | {"material": n} for n in range(255)]
    file.json["materials"] = [{}] * 255
    assert len(load(file).patches) == 255


def test_vertex_colours_count_unless_the_material_is_a_toon():
    file = square()
    colours = [(255, 0, 0, 255), (0, 0, 0, 255), (0, 0, 0, 255), (0, 0, 255, 255)]
    file.primitive["attributes"]["COLOR_0"] = file.accessor(colours, "u1", normalized=True)
    character = load(file)
    palette = texels(character, character.paints[0].texture)
    x, y = (corners(character)["uv"] * palette.shape[1::-1]).astype(int).T
    assert np.allclose(palette[y, x, :3], [(156, 0, 0), (0, 0, 156)], atol=4)  # a third, in sRGB
    file.json["materials"][0]["extensions"] = {TOON: {}}
    assert load(file).textures == []
