"""The child that converts, what it keeps, and the user's library of animations."""

import os
import shutil
import subprocess
import sys

import pytest
from support.pet import configure
from support.vrm_files import animation, humanoid

from pomelo_assistant import places
from pomelo_assistant.avatar.vrm import __main__ as child
from pomelo_assistant.avatar.vrm import cache, library
from pomelo_assistant.avatar.vrm.adding import add_animation
from pomelo_assistant.doctor import avatar as doctor
from pomelo_assistant.doctor.finding import examine
from pomelo_assistant.failure import Failure

FORM = cache.avatar(130)


@pytest.fixture
def girl(home):
    return humanoid().save(home / "我的 -角色.VRM")


def copies():
    return [path for path in (places.cache() / "avatars").iterdir() if not path.is_symlink()]


def test_a_second_load_neither_opens_the_file_nor_imports_anything_heavy(girl):
    assert FORM.cached(girl) is None
    assert FORM.load(f"~/{girl.name}").about["name"] == "Sample"
    script = """if True:
        import sys
        from pomelo_assistant.avatar.vrm import cache
        sys.addaudithook(lambda event, what: event == "open" and print(what[0]))
        print(cache.avatar(100).load(sys.argv[1]).about["name"], *sys.modules, sep="\\n")
    """
    seen = set(
        subprocess.check_output([sys.executable, "-c", script, girl], text=True).splitlines()
    )
    assert "Sample" in seen
    assert not seen & {str(girl), "numpy", "PIL", "subprocess", "hashlib"}


def test_a_copy_is_not_converted_again_but_another_size_is(girl, home, monkeypatch):
    child.fill_cache(FORM.name, girl)
    assert cache.avatar(131).cached(girl) is None
    monkeypatch.delattr(child, "_convert")
    child.fill_cache(FORM.name, copy := shutil.copy(girl, home / "copy.vrm"))
    assert FORM.cached(copy) and len(copies()) == 1


def test_two_avatars_of_one_name_stay_two(girl, home):
    (home / "other").mkdir()
    namesake = humanoid(triangles=800).save(home / "other" / girl.name)
    assert FORM.load(girl).about["name"] == FORM.load(namesake).about["name"]
    assert FORM.cached(girl) and FORM.cached(namesake) and len(copies()) == 2


def test_a_change_is_noticed_even_with_the_same_size_and_date(girl):
    FORM.load(girl)
    before = girl.stat()
    girl.write_bytes(girl.read_bytes().replace(b"Sample", b"Simple"))
    os.utime(girl, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert FORM.load(girl).about["name"] == "Simple"


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:999], lambda b: b[:-1] + b"?"])
def test_a_damaged_copy_is_made_again(girl, damage):
    child.fill_cache(FORM.name, girl)
    (copy,) = copies()
    whole = copy.read_bytes()
    copy.write_bytes(damage(whole))
    assert FORM.cached(girl) is None
    child.fill_cache(FORM.name, girl)
    assert copy.read_bytes() == whole


def test_what_was_used_longest_ago_is_cleared(home, monkeypatch):
    files = [animation(2 - n / 100).save(home / f"{n}.vrma") for n in range(3)]
    for age, file in zip((0, 1), files, strict=False):
        child.fill_cache("clip", file)
        os.utime(max(copies(), key=os.path.getmtime), (age, age))
    assert cache.CLIP.cached(files[0])
    monkeypatch.setattr(cache, "MOST_BYTES", 2.5 * copies()[0].stat().st_size)
    child.fill_cache("clip", files[2])
    assert [bool(cache.CLIP.cached(file)) for file in files] == [True, False, True]
    assert len(list((places.cache() / "avatars").iterdir())) == 4


def test_it_loads_where_the_cache_cannot_be_written(girl, home):
    (home / ".cache").touch()
    assert FORM.load(girl).about["name"] == "Sample"


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "No such file"),
        (os.mkfifo, "It isn't a VRM file."),
        (lambda path: path.touch() or os.truncate(path, 2**30), "larger than 512 MiB"),
    ],
)
def test_the_message_names_the_file_and_the_cause(home, make, reason):
    make(home / "a.vrm")
    with pytest.raises(Failure, match=f"^I couldn't load a.vrm. .*{reason}"):
        FORM.load(home / "a.vrm")


def test_adding_an_animation_overwrites_nothing_and_hides_nothing(home):
    first, other = animation(1).save(home / "Bow.VRMA"), animation(2).save(home / "b/bow.vrma")
    wave = animation(1).save(home / "wave.vrma")
    assert [*map(add_animation, (first, first, other, wave))] == ["bow", "bow", "bow-2", "wave-2"]
    assert library.animations()["bow"].read_bytes() == first.read_bytes()
    with pytest.raises(Failure, match="isn't a VRM animation"):
        add_animation(humanoid().save(home / "girl.vrma"))
    (library.folder() / "._bow.vrma").touch()
    assert set(library.animations()) == {"bow", "bow-2", "wave-2"}


def test_the_doctor(girl):
    def findings():
        return [finding for check in doctor.checks().values() for finding in examine(check)]

    assert findings() == []
    configure(assistant_avatar=girl)
    for name in ("bow", "wave"):
        animation().save(library.folder() / f"{name}.vrma")
    (library.folder() / "cut.vrma").write_bytes(bytes(animation())[:99])
    avatar, cut, hidden, playable = findings()
    assert avatar.text.startswith("Sample · Author: A generator") and avatar.verdict == "good"
    assert "cut short" in cut.text and cut.verdict == "bad"
    assert "already called “wave”" in hidden.text
    assert playable == ("bow", "good")
    girl.unlink()
    assert findings()[0].verdict == "bad"
