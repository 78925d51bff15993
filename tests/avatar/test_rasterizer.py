"""The extension alone, on meshes small enough to know the answer."""

import math
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.squares import (
    BLUE,
    GREEN,
    INK,
    RED,
    ROOT,
    STILL,
    WHITE,
    camera,
    draw,
    flat,
    square,
    squares,
    vertex,
)

from pomelo_assistant.avatar._rasterizer import Material, Mesh


def test_a_square_fills_exactly_its_pixels_with_no_seam():
    expected = np.zeros((40, 40))
    expected[10:30, 10:30] = RED
    assert (draw(squares(square())) == expected).all()
    assert squares(square()).draw(STILL, camera(), (flat(RED),), INK)[3] == (10, 10, 20, 20)


def test_a_half_covered_pixel_is_half_transparent_and_premultiplied():
    assert draw(squares(square()), x=20.5)[20, 10] == 0x80800000


def test_a_back_face_is_not_drawn():
    assert not draw(squares(square()), yaw=math.pi).any()


@pytest.mark.parametrize(("first", "second", "seen"), [(0.01, 0, RED), (0, 0.01, GREEN)])
def test_the_nearer_surface_wins_in_either_order(first, second, seen):
    assert draw(squares(square(first), square(second)))[20, 20] == seen


def test_perspective_enlarges_what_is_near():
    assert np.count_nonzero(draw(squares(square(z=1)), distance=3)[20]) == 30


def test_light_picks_from_the_ramp():
    ramp = Material(struct.pack("I", BLUE) * 128 + struct.pack("I", WHITE) * 128)
    assert draw(squares(square(normal=(0, 1, 0))), ramp)[20, 20] == WHITE
    assert draw(squares(square(normal=(0, -1, 0))), ramp)[20, 20] == BLUE


def test_a_texture_is_upright_filtered_and_tinted_by_the_ramp():
    texture = struct.pack("4I", RED, GREEN, BLUE, WHITE), 2, 2
    picture = draw(squares(square()), flat(WHITE, *texture))
    assert picture[[11, 11, 28, 28], [11, 28, 11, 28]].tolist() == [RED, GREEN, BLUE, WHITE]
    assert 100 < picture[11, 20] >> 16 & 255 < 156
    assert draw(squares(square()), flat(GREEN, *texture))[28, 28] == GREEN


def test_four_bones_share_a_vertex():
    mesh = squares(square(weights=(0.1, 0.2, 0.3, 0.4), bones=(0, 1, 2, 3)), bones=ROOT * 4)
    shifts = (0.25, -0.25, 0.25, 0.125)  # 0.1 by those weights, which is 4 pixels
    motions = b"".join(struct.pack("10f", 0, 0, 0, 1, x, 0, 0, 1, 1, 1) for x in shifts)
    assert np.flatnonzero(draw(mesh, motions=motions)[20]).tolist() == list(range(14, 34))


def test_a_child_follows_its_parent_about_the_parents_pivot():
    bones = struct.pack("i3f", -1, 0.125, 0, 0) + struct.pack("i3f", 0, 0, 0, 0)
    half_turn = struct.pack("10f", 0, 0, 1, 0, 0, 0, 0, 1, 1, 1)
    picture = draw(squares(square(bones=(1, 0, 0, 0)), bones=bones), motions=half_turn + STILL)
    assert np.flatnonzero(picture[20]).tolist() == list(range(20, 40))


def test_the_silhouette_is_as_wide_as_asked_on_every_side():
    picture = draw(squares(square(), groups=(1,)), line=2, silhouette=4)
    for cut in (picture[20], picture[:, 20]):
        assert cut[6:12].tolist() == cut[33:27:-1].tolist() == [0, INK, INK, INK, INK, RED]


@pytest.mark.parametrize(
    ("groups", "gap", "lined"), [((1, 1), 0.01, False), ((1, 2), 0.01, True), ((1, 1), 0.3, True)]
)
def test_inner_lines_come_from_groups_and_from_depth(groups, gap, lined):
    picture = draw(squares(square(half=0.45), square(gap), groups=groups), line=2, silhouette=3)
    assert (INK in picture[20, 6:20]) == lined


GOOD = {
    "vertices": square(),
    "triangles": struct.pack("3I", 0, 1, 2),
    "bones": ROOT,
    "surfaces": struct.pack("3I", 1, 0, 0),
}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("vertices", b"", "need 1 to"),
        ("vertices", square()[:-1], "cut short"),
        ("vertices", memoryview(b" " + square())[1:], "not aligned"),
        ("vertices", bytearray(square()), "read-only"),
        ("vertices", square(z=math.nan), "NaN"),
        ("vertices", square(weights=(math.inf, 0, 0, 0)), "NaN"),
        ("vertices", square(bones=(0, 0, 0, 1)), "missing bone"),
        ("triangles", struct.pack("3I", 0, 1, 4), "missing vertex"),
        ("triangles", struct.pack("3i", -1, 1, 2), "missing vertex"),
        ("bones", struct.pack("i3f", 0, 0, 0, 0), "after its parent"),
        ("surfaces", struct.pack("3I", 2, 0, 0), "exactly"),
        ("surfaces", struct.pack("6I", 2**32 - 1, 0, 0, 2, 0, 0), "exactly"),
        ("surfaces", struct.pack("3I", 1, 0, 128), "group"),
        ("surfaces", GOOD["surfaces"] + bytes(12 * 255), "need 1 to 255"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_mesh_is_refused(name, content, cause):
    with pytest.raises(ValueError, match=cause):
        Mesh(**GOOD | {name: content})


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: camera(width=0),
        lambda: camera(height=5000),
        lambda: camera(scale=math.nan),
        lambda: camera(yaw=math.inf),
        lambda: camera(line=3),
        lambda: camera(silhouette=1000),
        lambda: Material(bytes(1023)),
        lambda: flat(RED, bytes(12), 2, 2),
        lambda: flat(RED, bytes(16), -2, -2),
        lambda: draw(Mesh(**GOOD), motions=STILL * 2),
        lambda: draw(Mesh(**GOOD), motions=struct.pack("10f", *[math.nan] * 10)),
        lambda: draw(squares(square(), square()), flat(RED)),
    ],
)
def test_bad_arguments_are_refused(attempt):
    with pytest.raises(ValueError):
        attempt()


def test_only_a_material_is_taken_for_one():
    with pytest.raises(TypeError):
        draw(Mesh(**GOOD), None)


numbers = st.floats(-1, 1, width=32) | st.floats(-1e6, 1e6, width=32)


@given(
    corners=st.lists(st.tuples(numbers, numbers, numbers, numbers), min_size=3, max_size=12),
    motion=st.just(STILL) | st.tuples(*[numbers] * 10).map(lambda ten: struct.pack("10f", *ten)),
    width=st.integers(1, 70),
    height=st.integers(1, 70),
    line=st.floats(0, 32, width=32),
)
def test_any_accepted_input_gives_a_consistent_picture(corners, motion, width, height, line):
    count = len(corners)
    triangles = np.indices((count,) * 3, "u4").reshape(3, -1).T.tobytes()
    chain = b"".join(struct.pack("i3f", parent, 0, 0, 0) for parent in range(-1, 7))
    vertices = b"".join(vertex(x, y, z, (u, x), bones=(7, 0, 0, 0)) for x, y, z, u in corners)
    mesh = Mesh(vertices, triangles, chain, struct.pack("3I", count**3, 0, 1))
    view = camera(width=width, height=height, line=line / 2, silhouette=line, distance=2)
    material = flat(WHITE, bytes(range(24)), 3, 2)
    pixels, mask, owners, (x, y, across, down) = mesh.draw(motion * 8, view, (material,), INK)
    picture = np.frombuffer(pixels, "u1").reshape(height, width, 4)
    bits = np.unpackbits(np.frombuffer(mask, "u1"), bitorder="little").reshape(height, -1)
    assert (picture <= picture[..., 3:]).all()
    assert (bits[:, :width] == (picture[..., 3] >= 128)).all()
    assert picture[y : y + down, x : x + across].sum() == picture.sum()
    assert set(owners) <= {0, 1}
