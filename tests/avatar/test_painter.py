import itertools

import cairo
import numpy as np
import pytest

from pomelo_assistant.avatar.colours import luma
from pomelo_assistant.avatar.figure import Figure
from pomelo_assistant.avatar.painter import Painter
from pomelo_assistant.avatar.poses import ANIMATIONS, EXPRESSIONS, STRIDE, Pose
from pomelo_assistant.avatar.robot import mesh
from pomelo_assistant.avatar.skins import STYLES, make_skin

SKIN = make_skin(0, False, "")
FIGURE = Figure(mesh.build())
paint = Painter(FIGURE).paint


def channels(frame):
    return np.frombuffer(frame.pixels, "u1").reshape(frame.height, frame.width, 4)


def extent(frame, material, nth=0):
    """The rows and the columns that show one surface."""
    found = [n for n, surface in enumerate(FIGURE.surfaces, 1) if surface.material == material]
    return np.nonzero(np.frombuffer(frame.owners, "u1").reshape(frame.height, -1) == found[nth])


def test_the_usual_frame():
    frame = paint(Pose(), SKIN, 130)
    assert (frame.width, frame.height) == (163, 189)
    rows, columns = np.nonzero(channels(frame)[..., 3])
    assert frame.bounds == (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1)
    assert frame.feet[0] == pytest.approx(columns.mean(), abs=1)
    assert frame.feet[1] == pytest.approx(rows.max(), abs=3)


def test_cairo_reads_the_mask_as_the_pixels_of_half_alpha_or_more():
    frame = paint(ANIMATIONS["wave"].portrait, SKIN, 130)
    size = frame.width, frame.height
    shown = cairo.ImageSurface(cairo.FORMAT_ARGB32, *size)
    mask = cairo.ImageSurface.create_for_data(bytearray(frame.mask), cairo.FORMAT_A1, *size)
    cairo.Context(shown).mask_surface(mask)
    alpha = np.frombuffer(shown.get_data(), "u1")[3::4].reshape(frame.height, -1)
    assert ((alpha == 255) == (channels(frame)[..., 3] >= 128)).all()


def test_without_a_compositor_the_edge_is_all_outline():
    picture = channels(paint(Pose(heading=30), SKIN, 130))
    shown = picture[..., 3] >= 128
    within = np.all([np.roll(shown, step, axis) for step in (1, -1) for axis in (0, 1)], axis=0)
    assert np.quantile(picture[shown & ~within][:, 1], 0.99) < 100


@pytest.mark.parametrize("animation", ANIMATIONS)
def test_no_pose_is_clipped(animation):
    phases = np.arange(14) / 14 if ANIMATIONS[animation].seconds else [0]
    looks = ((-1, -1), (-1, 1), (1, -1), (1, 1), (0, 0))
    for phase, heading, look in itertools.product(phases, range(0, 360, 30), looks):
        for size in (16, 48, 130):
            pose = Pose(animation, phase, heading, *look, glow=1)
            frame = paint(pose, SKIN, size)
            x, y, width, height = frame.bounds
            assert min(x, y, frame.width - x - width, frame.height - y - height) > 0, (pose, size)


@pytest.mark.parametrize(("heading", "boot", "landing"), [(90, -1, 0.5), (-90, -2, 0)])
def test_the_planted_foot_stays_where_it_landed(heading, boot, landing):
    size, toes, soles = 400, [], []
    for phase in landing + np.arange(8) / 14:
        rows, columns = extent(paint(Pose("walk", phase, heading), SKIN, size), "boot", boot)
        toes.append((np.sign(heading) * columns).max() + phase * STRIDE * size)
        soles.append(rows.max())
    assert np.ptp(toes) <= 2  # of the 62 pixels that the ground moves
    assert np.ptp(soles) <= 1


def test_the_walk_is_whole_frames_at_a_stroll():
    seconds = ANIMATIONS["walk"].seconds
    assert seconds * 20 == pytest.approx(round(seconds * 20))
    assert 45 <= STRIDE * 130 / seconds <= 60


@pytest.mark.parametrize("animation", ANIMATIONS)
def test_a_cycle_moves_and_joins_up(animation):
    start, middle, end = (
        channels(paint(Pose(animation, phase), SKIN, 130)).astype(int) for phase in (0, 0.3, 0.9999)
    )
    assert abs(start - end).mean() < 0.1
    assert (abs(start - middle).mean() > 1) == (ANIMATIONS[animation].seconds > 0)


def test_every_control_changes_the_picture():
    poses = [Pose(expression=name) for name in EXPRESSIONS]
    poses += [Pose(**{name: 1}) for name in ("look_x", "look_y", "blink", "mouth", "glow")]
    poses += [Pose(expression=name, mouth=0.5) for name in EXPRESSIONS]
    pictures = [paint(pose, SKIN, 130).pixels for pose in poses]
    pictures += [paint(Pose(), make_skin(n, True, ""), 130).pixels for n in range(len(STYLES))]
    pictures += [paint(Pose(), make_skin(0, False, "#ff0000"), 130).pixels]
    assert len(set(pictures)) == len(pictures)


def test_the_face_goes_where_the_heading_and_the_look_say():
    def face(**pose):
        return np.mean(extent(paint(Pose(**pose), SKIN, 130), "face"), axis=1)

    row, column = face()
    assert face(heading=60)[1] > column + 8
    assert face(look_x=-1)[1] < column - 8
    assert face(look_y=1)[0] < row - 3
    assert not extent(paint(Pose(heading=180), SKIN, 130), "face")[0].size


def test_a_blend_starts_at_one_pose_and_turns_the_shorter_way():
    before, after = Pose("sit", expression="sad"), Pose("wave", glow=1)
    assert paint(after, SKIN, 130, before, 0) == paint(before, SKIN, 130)
    tops = [paint(after, SKIN, 130, before, blend).bounds[1] for blend in (0, 0.5, 1)]
    assert tops[0] > tops[1] > tops[2]
    assert paint(Pose(heading=20), SKIN, 130, Pose(heading=340), 0.5) == paint(Pose(), SKIN, 130)


def test_feet_stay_above_the_ground_while_sitting_down():
    for phase, blend in itertools.product(np.arange(14) / 14, (0.25, 0.5, 0.75)):
        frame = paint(Pose("sit", heading=90), SKIN, 130, Pose("walk", phase, 90), blend)
        assert frame.bounds[1] + frame.bounds[3] - frame.feet[1] <= 8


def test_a_frame_owes_nothing_to_the_one_before():
    paint(Pose("dance", 0.3, 100), make_skin(3, True, ""), 300)
    assert paint(Pose(), SKIN, 77) == Painter(FIGURE).paint(Pose(), SKIN, 77)


def test_parts():
    frame = paint(Pose(), SKIN, 130)
    x, y = frame.feet
    assert frame.part_at(x, y - 35) == "body"
    assert frame.part_at(x, y - 85) == "head"
    assert frame.part_at(frame.bounds[0] + 1, y - 83) == "ear"
    assert frame.part_at(-1, y) is frame.part_at(x, 999) is None
    named = [[bool(frame.part_at(x, y)) for x in range(163)] for y in range(189)]
    assert (named == (channels(frame)[..., 3] >= 128)).all()


@pytest.mark.parametrize("colour", ["#000000", "#0000ff", "#171c33", "#800000", "#ffffff"])
def test_eyes_of_any_colour_stand_out_from_the_screen(colour):
    for style, dark in itertools.product(range(len(STYLES)), (False, True)):
        skin = make_skin(style, dark, colour)
        assert luma(skin.eye) - luma(skin.screen) > 0.5
