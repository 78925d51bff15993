"""The robot's face, which is put together from stamps."""

import itertools

import numpy as np
import pytest

from pomelo_assistant.avatar.poses import EXPRESSIONS
from pomelo_assistant.avatar.robot import face
from pomelo_assistant.avatar.skins import make_skin

SKIN = make_skin(0, False, "")


def picture(*fields, width=320):
    texels = face.decal(face.Face(*fields), SKIN, width).texture.texels
    return np.frombuffer(texels, "u1").reshape(-1, width, 4)[..., :3].astype(int)


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_no_part_is_cut_by_the_edge_of_its_stamp(expression, monkeypatch):
    stamps, make = [], face._stamp.__wrapped__
    monkeypatch.setattr(face, "_stamp", lambda *given: stamps.append(make(*given)) or stamps[-1])
    for blink, mouth in itertools.product((0, 1), (0, 0.5, 1)):
        picture(expression, blink, mouth, 0, 0, width=1600)
    assert stamps
    for stamp in stamps:
        alpha = np.frombuffer(stamp.get_data(), "u4").reshape(stamp.get_height(), -1) >> 24
        assert alpha.any() and not alpha[[0, -1]].any() and not alpha[:, [0, -1]].any()


def test_looking_round_and_squinting_draw_no_part_again():
    picture("sleepy", 0, 0, 0, 0)
    drawn = face._stamp.cache_info().misses
    pictures = {picture("sleepy", n / 8, 0, n / 4 - 0.5, 0).tobytes() for n in range(5)}
    assert len(pictures) == 5 and face._stamp.cache_info().misses == drawn


def test_an_eye_narrows_as_it_blinks():
    def height(blink):
        return (picture("neutral", blink, 0, 0, 0)[:, 84, 1] > 128).sum()

    assert height(0.5) == pytest.approx(height(0) / 2, abs=3) and height(0) > 60
