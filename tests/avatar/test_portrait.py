import cairo
import pytest
from support.processes import pomi

from pomelo_assistant import settings
from pomelo_assistant.avatar.skins import chosen_skin, make_skin


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ([], (163, 189)),
        (["--pose", "sit", "--size", "16"], (20, 23)),
        (["--pose", "wave", "--style", "5", "--size", "2048"], (2568, 2977)),
    ],
)
def test_render_needs_no_display(home, options, size):
    assert pomi("--render", str(home / "小柚.png"), *options).returncode == 0
    picture = cairo.ImageSurface.create_from_png(str(home / "小柚.png"))
    assert (picture.get_width(), picture.get_height()) == size
    alpha = picture.get_data()[3::4]
    assert alpha[0] == 0
    assert alpha[size[1] // 2 * size[0] + size[0] // 2] == 255


def test_render_names_what_it_could_not_write(home):
    result = pomi("--render", str(home / "missing/p.png"))
    assert result.returncode == 1
    assert "missing/p.png: No such file" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("look", "desktop", "dark"),
    [(0, False, False), (0, True, True), (1, True, False), (2, False, True)],
)
def test_the_look_follows_the_desktop_unless_fixed(look, desktop, dark):
    settings.LOOK.set(look)
    settings.STYLE.set(3)
    assert chosen_skin(desktop, "") == make_skin(3, dark, "")
    assert chosen_skin(desktop, "", style=0) == make_skin(0, dark, "")


def test_the_eyes_follow_the_accent_until_told_not_to():
    settings.ACCENT.set("#e95420")
    settings.EYE_COLOUR.set("#44cc66")
    assert chosen_skin(False, "#e95420") == make_skin(0, False, "#e95420")
    settings.EYES_FOLLOW_ACCENT.set(False)
    assert chosen_skin(False, "#e95420") == make_skin(0, False, "#44cc66")
