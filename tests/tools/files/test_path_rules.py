import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.files import write

from pomelo_assistant.desktop.user_folders import folder_named
from pomelo_assistant.failure import Failure
from pomelo_assistant.tools.path_rules import allowed_path, shown

LINKS = {
    "out": "../outside",
    "keys": ".ssh",
    "docs": "文件",
    "loop": "loop",
    "sly": "loop/../out",
    "nowhere": "../missing",
    "a-link": "文件/a.txt",
}


@pytest.fixture(autouse=True)
def links(home):
    for name, target in LINKS.items():
        (home / name).symlink_to(target)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("~", ""),
        ("家目录", ""),
        ("new.txt", "new.txt"),
        ("./x//y/", "x/y"),
        ("Desktop/x", "桌面/x"),
        ("~/documents/x", "文件/x"),
        ("文档/x", "文件/x"),
        ("docs/a.txt", "文件/a.txt"),
        ("a-link", "a-link"),
        ("a..b", "a..b"),
    ],
)
def test_what_a_path_means(home, said, meant):
    assert allowed_path(said) == home / meant


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (" ", "no name"),
        ("/etc/passwd", "outside"),
        ("/mediaX/a", "outside"),
        ("文件/../a", "“..”"),
        (".bashrc", "hidden"),
        ("~/.ssh/key", "hidden"),
        ("/media/USB/.Trash-0", "hidden"),
        ("out/b.txt", "link"),
        ("keys", "link"),
        ("nowhere", "link"),
        ("loop", "circles"),
        ("sly/b.txt", "link"),
        ("file:///etc/passwd", "isn't a path"),
        ("~root/a", "isn't a path"),
        ("\ud800", "isn't a path"),
        ("長" * 86, "too long"),
    ],
)
def test_a_refusal_names_the_rule(said, cause):
    with pytest.raises(Failure, match=cause):
        allowed_path(said)


PARTS = st.sampled_from([*LINKS, "", ".", "..", "~", ".ssh", "Desktop", "文件", "a.txt", "．．"])


@given(st.lists(PARTS | st.text(max_size=3), min_size=1, max_size=5), st.booleans())
def test_whatever_is_allowed_is_inside_visible_and_settled(home, parts, absolute):
    try:
        path = allowed_path("/".join([str(home)] * absolute + parts))
    except Failure as failure:
        assert str(failure).encode()
        return
    for end in (path, Path(os.path.realpath(path))):
        assert not any(part.startswith(".") for part in end.relative_to(home).parts)
    assert allowed_path(str(path)) == path


@given(st.binary(min_size=1, max_size=20).filter(lambda name: b"/" not in name))
def test_any_name_is_shown_on_one_line(home, name):
    assert len(shown(home / os.fsdecode(name)).encode().decode().splitlines()) == 1


def test_a_home_that_is_a_link(home, monkeypatch):
    (home.parent / "alias").symlink_to(home)
    monkeypatch.setenv("HOME", str(home.parent / "alias"))
    assert allowed_path("Desktop/x") == home / "桌面/x"
    assert shown(home / "桌面/x") == "~/桌面/x"


def test_a_home_at_the_root_allows_nothing(monkeypatch):
    monkeypatch.setenv("HOME", "/")
    with pytest.raises(Failure, match="outside"):
        allowed_path("etc/passwd")


def test_roles_follow_the_file_however_it_was_saved(home):
    for name in ("My $tuff", "Music"):
        (home / name).mkdir()
    lines = '\ufeffXDG_DESKTOP_DIR="$HOME/My \\$tuff"\r\n\r\nXDG_VIDEOS_DIR="$HOME/"\r\n'
    write(home / ".config/user-dirs.dirs", lines)
    assert folder_named("桌面") == folder_named("my $tuff") == home / "My $tuff"
    assert folder_named("音乐") == home / "Music"
    assert folder_named("videos") is None
