import cairo
import pytest
from support import vrm_files
from support.processes import pomi

from pomelo_assistant import settings
from pomelo_assistant.avatar.skins import chosen_skin, make_skin
from pomelo_assistant.avatar.vrm import library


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


def test_render_draws_the_avatar_asked_for_or_else_the_settings(home):
    def drawn(*options):
        result = pomi("--render", str(home / "p.png"), *options)
        assert result.returncode == 0, result.stderr
        return (home / "p.png").read_bytes()

    vrm_files.humanoid().save(avatar := home / "她.vrm")
    robot, girl = drawn(), drawn("--avatar", str(avatar))
    settings.AVATAR.set(str(avatar))
    assert drawn() == girl != robot == drawn("--avatar", "") == drawn("--style", "0")
    library.folder().mkdir(parents=True)
    vrm_files.animation().save(library.folder() / "raise.vrma")
    assert drawn("--pose", "raise") not in (girl, robot)


def test_render_says_why_an_avatar_is_no_good(home):
    (home / "notes.vrm").write_text("not a model at all, but a note")
    result = pomi("--render", str(home / "p.png"), "--avatar", str(home / "notes.vrm"))
    assert result.returncode == 1 and not (home / "p.png").exists()
    assert "notes.vrm" in result.stderr and "Traceback" not in result.stderr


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
