"""What the extension does for avatars alone: alpha, two tones, wrapping, hulls and morphs."""

import math
import struct

import numpy as np
import pytest
from support import rasterizer_cases
from support.squares import BLUE, GREEN, RED, ROOT, WHITE, draw, flat, square, squares, vertex

from pomelo_assistant.avatar import _rasterizer
from pomelo_assistant.avatar._rasterizer import Material, Mesh, Texture
from pomelo_assistant.avatar.character import Paint
from pomelo_assistant.avatar.puppet import mtoon

CLEAR_RED = 0x00FF0000


def row(*texels):
    return struct.pack(f"{len(texels)}I", *texels), len(texels), 1


def close(pixel, expected):
    return (
        max(abs(a - b) for a, b in zip(int(pixel).to_bytes(4), expected.to_bytes(4), strict=True))
        <= 2
    )


@pytest.mark.parametrize("repeats", [1, 32], ids=["magnified", "fine"])
def test_a_mask_shows_what_is_behind_its_holes(repeats):
    texture = row(*[RED] * repeats, *[CLEAR_RED] * repeats)
    mesh = squares(square(0.01), square())
    assert draw(mesh, flat(WHITE, *texture, alpha="mask"), flat(GREEN))[
        20, [12, 19, 20, 27]
    ].tolist() == [RED, RED, GREEN, GREEN]
    assert draw(mesh, flat(WHITE, *texture), flat(GREEN))[20, 27] == RED


@pytest.mark.parametrize("texture", [(), row(WHITE)])
def test_the_cutoff_counts_the_colours_own_alpha(texture):
    def shown(**options):
        return draw(squares(square()), flat(RED, *texture, alpha="mask", **options)).any()

    assert shown(opacity=0.5) and shown(cutoff=1) and not shown(opacity=0.45)


def test_a_blend_mixes_with_what_is_behind_and_hides_behind_what_is_before():
    glass = flat(RED, alpha="blend", opacity=0.5)
    picture = draw(squares(square(0.01, half=0.4), square()), glass, flat(BLUE))
    assert close(picture[20, 20], 0xFF800080) and close(picture[20, 6], 0x80800000)
    assert draw(squares(square(-0.01), square()), glass, flat(BLUE))[20, 20] == BLUE
    assert close(draw(squares(square(), square()), glass, flat(BLUE))[20, 20], 0xFF800080)


@pytest.mark.parametrize("alpha", ["opaque", "blend"])
def test_a_layer_a_hair_above_a_slope_stays_above_it(alpha):
    mesh = squares(square(0.0002), square(half=0.4))
    for n in range(40):  # Each place and angle snaps the corners differently.
        view = {"x": 20 + n / 97, "yaw": (-1) ** n * (0.6 + n / 100)}
        assert (draw(mesh, flat(RED, alpha=alpha), flat(GREEN), **view)[20, 17:23] == RED).all()


@pytest.mark.parametrize(("alpha", "seen"), [("blend", GREEN), ("blend with depth", RED)])
def test_blends_go_in_their_order_unless_one_writes_depth(alpha, seen):
    mesh = squares(square(0.1), square())
    assert draw(mesh, flat(RED, alpha=alpha), flat(GREEN, alpha="blend"))[20, 20] == seen


@pytest.mark.parametrize("depths", [(0.1, -0.1), (-0.1, 0.1)])
def test_the_far_side_of_a_veil_shows_through_its_near_side(depths):
    vertices = b"".join(square(z, normal=(0, 0, 1)) for z in depths)
    fronts = np.array([0, 1, 2, 0, 2, 3], "u4")
    triangles = [4 * n + (fronts if z > 0 else fronts[::-1]) for n, z in enumerate(depths)]
    mesh = Mesh(vertices, np.array(triangles, "u4").tobytes(), ROOT, struct.pack("3I", 4, 0, 0))
    ramp = struct.pack("I", BLUE) * 128 + struct.pack("I", RED) * 128  # backs, then fronts
    veil = Material(ramp, alpha="blend", opacity=0.5, two_sided=True)
    assert close(draw(mesh, veil)[20, 20], 0xC0800040)


def test_the_back_of_a_two_sided_surface_is_lit_as_its_own_side():
    ramp = Material(struct.pack("I", BLUE) * 128 + struct.pack("I", WHITE) * 128, two_sided=True)
    assert draw(squares(square()), ramp, yaw=math.pi)[20, 20] == WHITE


@pytest.mark.parametrize(
    ("wrap", "seen"),
    [
        ("repeat", [RED, GREEN, RED, GREEN, RED, GREEN]),
        ("clamp", [RED, RED, RED, GREEN, GREEN, GREEN]),
        ("mirror", [GREEN, RED, RED, GREEN, GREEN, RED]),
    ],
)
def test_a_texture_is_scaled_shifted_and_wrapped(wrap, seen):
    material = flat(WHITE, *row(*[RED] * 8, *[GREEN] * 8), wrap, uv=(3, 1, -1, 0))
    assert draw(squares(square(half=0.45)), material)[20, 5:40:6].tolist() == seen


@pytest.mark.parametrize("alpha", ["opaque", "mask", "blend"])
def test_mtoon_has_a_colour_and_a_texture_for_each_tone(alpha):
    textures = [Texture(*row(RED)), Texture(*row(BLUE))]

    def seen(facing, **fields):
        material = mtoon.material(Paint(alpha=alpha, **fields), textures, False)
        normal = (math.sqrt(1 - facing**2), 0, facing)
        return draw(squares(square(normal=normal)), material, light=(0, 0, 1))[20, 20]

    both = {"texture": 0, "shade_texture": 1}
    assert seen(0.2, **both) == seen(-0.2, shift=0.4, **both) == RED
    assert close(seen(-0.2, **both), 0xFF1900E5)  # A tenth of the light comes from all round.
    assert close(seen(-0.2, texture=0, shade=(0, 1, 0)), 0xFF59E550)
    assert close(seen(0.5, shade=(0, 0, 0), toony=0), 0xFFE4E4E4)  # in sRGB
    assert seen(1, colour=(0, 0, 0, 1), emission=(0, 1, 0)) == GREEN


def test_a_hull_shows_round_the_edge_but_not_where_it_is_taken_away():
    def ball(thinning):
        corners = np.vstack([np.eye(3), -np.eye(3)])
        faces = [(x, y, z) for x in (0, 3) for y in (1, 4) for z in (2, 5)]
        faces = [face if np.linalg.det(corners[list(face)]) > 0 else face[::-1] for face in faces]
        vertices = b"".join(vertex(*(c / 4), normal=c, shade=thinning) for c in corners)
        bone, surface = struct.pack("i3f", -1, 0, 0, 0), struct.pack("3I", 8, 0, 0)
        return Mesh(vertices, np.array(faces, "u4").tobytes(), bone, surface, shade_darkens=False)

    inked = flat(RED, hull=flat(BLUE, swell=0.15))
    assert draw(ball(0), inked)[20, [2, 7, 15, 32, 37]].tolist() == [0, BLUE, RED, BLUE, 0]
    assert draw(ball(1), inked)[20, [7, 15]].tolist() == [0, RED]


def test_morphs_add_up_by_their_weights():
    def widening(*corners):
        return b"".join(struct.pack("I6f", n, 0.1, 0, 0, 0, 0, 0) for n in corners)

    mesh = squares(square(), morphs=[widening(1, 2), b"", widening(0, 1, 2, 3)])
    for weights, edges in (((0, 1, 0), (10, 29)), ((1, 0, 0), (10, 33)), ((1, 1, 0.5), (12, 35))):
        covered = np.flatnonzero(draw(mesh, weights=struct.pack("3f", *weights))[20])
        assert (covered[0], covered[-1]) == edges


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: squares(square(), morphs=[struct.pack("I6f", 4, *[0] * 6)]),
        lambda: squares(square(), morphs=[struct.pack("I6f", 0, *[math.nan] * 6)]),
        lambda: draw(squares(square(), morphs=[b""])),
        lambda: flat(RED, alpha="glass"),
        lambda: flat(RED, opacity=math.nan),
        lambda: flat(RED, uv=(math.inf, 1, 0, 0)),
        lambda: flat(RED, hull=flat(RED)),
        lambda: Texture(*row(RED), "spiral"),
        lambda: Texture(b"", 0, 0),
    ],
)
def test_bad_arguments_are_refused(attempt):
    with pytest.raises(ValueError):
        attempt()


def test_random_input_is_refused_or_drawn_soundly():
    """tools/fuzz_rasterizer.py runs the same cases under the sanitizers."""
    assert 200 < sum(rasterizer_cases.check(_rasterizer, seed) for seed in range(150)) < 300
