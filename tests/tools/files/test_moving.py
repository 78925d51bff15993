import os
import shutil
import subprocess
import sys

import pytest
from support.files import agree, contents, refusal, room_for, write
from support.processes import wait_for

from pomelo_assistant.assistant.runner import run
from pomelo_assistant.tools.files import disk
from pomelo_assistant.tools.outcome import Call, Context

CHANGES = {
    "create_folder": {"path": "Desktop/a.txt/deeper"},
    "create_file": {"path": "Desktop/a.txt", "text": "hi"},
    "copy_item": {"source": "a", "destination": "Desktop"},
    "move_item": {"source": "a", "destination": "Desktop"},
    "trash_item": {"path": "a"},
    "append_file": {"path": "a", "text": "more"},
}
ASKING = list(CHANGES)[1:]


@pytest.mark.parametrize("tool", CHANGES)
def test_each_change_is_undone_once_by_a_later_process(home, tool):
    before = contents(home)
    assert agree(tool, **CHANGES[tool]).ok
    assert contents(home) != before
    undo = "from pomelo_assistant.tools.undo import undo; undo()"
    subprocess.run([sys.executable, "-c", undo], check=True)
    assert contents(home) == before
    assert "nothing to undo" in refusal("undo")


@pytest.mark.parametrize("tool", CHANGES)
def test_undo_spares_later_work(home, tool):
    agree(tool, **CHANGES[tool])
    in_place = tool in ("trash_item", "append_file")
    touched = home / ("文件/a.txt" if in_place else "桌面/a.txt")
    write(touched / "inside" if touched.is_dir() else touched, "later work")
    before = contents(home)
    assert ("already exists" if tool == "trash_item" else "changed since") in refusal("undo")
    assert contents(home) == before


@pytest.mark.parametrize("tool", ASKING)
def test_a_no_changes_nothing(home, tool):
    before, questions = contents(home), []
    assert not run(Call(tool, CHANGES[tool]), Context(), questions.append).ok
    assert questions[0].details[0][1] in ("~/文件/a.txt", "~/桌面/a.txt")
    assert contents(home) == before


@pytest.mark.parametrize("tool", ASKING[:3])
def test_a_destination_that_appears_is_kept(home, tool):
    result = agree(tool, lambda: write(home / "桌面/a.txt", "theirs"), **CHANGES[tool])
    assert "already exists" in result.reply
    assert (home / "桌面/a.txt").read_text() == "theirs"


@pytest.mark.parametrize("tool", ASKING)
@pytest.mark.parametrize("target", ["../outside", ".ssh", "下載"])
def test_a_folder_swapped_for_a_link_is_noticed(home, tool, target):
    def swap():
        folder = home / ("桌面" if tool in ASKING[:3] else "文件")
        shutil.rmtree(folder)
        folder.symlink_to(target)

    if tool not in ASKING[:3]:
        write(home / target / "a.txt", "theirs")
    before = contents(home / target)
    args = {key: "文件/a.txt" if value == "a" else value for key, value in CHANGES[tool].items()}
    assert not agree(tool, swap, **args).ok
    assert contents(home / target) == before


@pytest.mark.parametrize("tool", ASKING[1:])
def test_a_source_that_is_replaced_is_noticed(home, tool):
    def replace():
        (home / "文件/a.txt").unlink()
        write(home / "文件/a.txt", "another")

    assert "in the meantime" in agree(tool, replace, **CHANGES[tool]).reply
    assert (home / "文件/a.txt").read_text() == "another"


@pytest.mark.parametrize(
    ("source", "destination", "cause"),
    [
        ("~", "Desktop", "whole home"),
        ("Documents", "Documents/inner", "inside itself"),
        ("a", "Documents", "already exists"),
        ("a", "missing/", "no folder"),
        ("a", ".hidden", "hidden"),
        ("a", "two\nlines", "line break"),
        ("nothing", "Desktop", "can't find"),
    ],
)
@pytest.mark.parametrize("tool", ["copy_item", "move_item"])
def test_refused_before_asking(tool, source, destination, cause):
    assert cause in refusal(tool, source=source, destination=destination)


def test_a_bare_destination_is_a_folder_nearby_or_a_new_name(home):
    (home / "桌面/Trips").mkdir()
    assert agree("move_item", source="a", destination="b.txt").reply.endswith("~/文件/b.txt.")
    assert agree("move_item", source="b", destination="trips").ok
    assert (home / "桌面/Trips/b.txt").read_text() == "first\n"


def test_several_matches_are_offered(home):
    for number in range(7):
        write(home / f"x/{number}/same.txt", str(number))
    result = agree("copy_item", source="same", destination="Desktop")
    assert (result.ok, len(result.choices), result.reply[0]) == (False, 5, "7")
    assert agree("copy_item", **result.choices[1].call.args).ok
    assert result.choices[1].label == f"~/x/{(home / '桌面/same.txt').read_text()}/same.txt"


def test_a_copy_keeps_links_modes_and_times(home):
    (home / "文件/link").symlink_to("../.ssh/")
    (home / "文件/a.txt").chmod(0o4750)
    os.utime(home / "文件", (1, 1))
    assert agree("copy_item", source="Documents", destination="Desktop").ok
    copy = home / "桌面/文件"
    assert os.readlink(copy / "link") == "../.ssh/"  # noqa: PTH115
    assert ((copy / "a.txt").stat().st_mode & 0o7777, copy.stat().st_mtime) == (0o750, 1)


def test_a_failed_copy_or_creation_leaves_nothing(home):
    write(home / "文件/big", bytes(300_000))
    with room_for(200_000):
        assert "too large" in agree("copy_item", source="Documents", destination="Desktop").reply
    with room_for(1000):
        result = agree("create_file", path="Desktop/new", text="x" * 2000)
    assert "too large" in result.reply
    os.mkfifo(home / "文件/pipe")
    assert "pipe" in agree("copy_item", source="Documents", destination="Desktop").reply
    assert contents(home / "桌面") == {}


def test_a_cancelled_copy_leaves_nothing(home):
    context = Context()
    context.cancelled.is_set = lambda: bool(list(home.glob("桌面/.*/a.txt")))
    result = agree("copy_item", context=context, source="Documents", destination="Desktop")
    assert "stopped copying" in result.reply
    assert contents(home / "桌面") == {}


def test_a_killed_copy_leaves_nothing(home, start):
    os.truncate(write(home / "文件/huge"), 2 << 30)
    code = "from support.files import agree; agree('copy_item', source='huge', destination='桌面')"
    copier = start(sys.executable, "-c", code, env={**os.environ, "PYTHONPATH": ":".join(sys.path)})
    wait_for(lambda: list((home / "桌面").iterdir()))
    copier.kill()
    wait_for(lambda: not list((home / "桌面").iterdir()))


def test_undo_brings_back_the_very_item(home):
    name = os.fsdecode(b"100% \xa4.txt")
    for text in ("older", "newer"):
        file = write(home / name, text)
        assert agree("trash_item", path=str(file)).reply == "~/100% \ufffd.txt is in the trash."
    assert agree("undo").ok
    assert file.read_text() == "newer"
    assert len(list(home.glob(".local/share/Trash/*/*"))) == 2


def test_trashing_a_link_spares_its_target_and_an_emptied_trash_is_explained(home):
    (home / "link").symlink_to("文件/a.txt")
    assert agree("trash_item", path="link").ok
    assert (home / "文件/a.txt").exists()
    shutil.rmtree(home / ".local/share/Trash")
    assert "can't find ~/link in the trash" in refusal("undo")


@pytest.mark.parametrize("place", ["home", "stick"])
def test_the_last_step_never_overwrites(request, place):
    top = request.getfixturevalue(place)
    for name in ("one", "two"):
        write(top / name, name)
        (top / f"{name}.d").mkdir()
    for kind in ("", ".d"):
        with pytest.raises(FileExistsError):
            disk.rename(top / f"one{kind}", top / f"two{kind}")
    assert (top / "two").read_text() == "two"


def test_on_an_exfat_stick(home, stick):
    assert "another disk" in refusal("move_item", source="a", destination=str(stick))
    assert "whole drive" in refusal("trash_item", path=str(stick))
    assert agree("copy_item", source="Documents", destination=str(stick)).ok
    copied = contents(stick)
    assert copied["文件/a.txt"] == b"first\n"
    assert agree("create_folder", path=f"{stick}/a/b").ok
    assert agree("undo").ok
    assert agree("copy_item", source="a", destination=str(stick)).ok
    assert agree("undo").ok
    copied = contents(stick)
    write(home / "下載/big", bytes(9 << 20))
    assert "No space" in agree("copy_item", source="Downloads", destination=str(stick)).reply
    assert contents(stick) == copied
    assert agree("move_item", source=f"{stick}/文件", destination="other").ok
    assert agree("undo").ok
    assert agree("trash_item", path=f"{stick}/文件").ok
    assert agree("undo").ok
    assert contents(stick).items() >= copied.items()


def test_with_no_trash_to_be_had_nothing_is_deleted(home):
    write(home / ".local/share/Trash", "a file in its way")
    assert "has no trash that I can use" in agree("trash_item", path="a").reply
    assert (home / "文件/a.txt").exists()


@pytest.mark.parametrize(
    ("tool", "args", "words"),
    [
        ("copy_item", CHANGES["copy_item"], "~/桌面/a.txt, which I had made, is in the trash"),
        ("move_item", CHANGES["move_item"], "moved ~/桌面/a.txt back to ~/文件/a.txt"),
        ("move_item", {"source": "a", "destination": "b"}, "~/文件/b is called ~/文件/a.txt again"),
        ("trash_item", CHANGES["trash_item"], "~/文件/a.txt is back from the trash"),
        ("append_file", CHANGES["append_file"], "text that I added out of ~/文件/a.txt"),
    ],
)
def test_undo_says_what_it_undid(tool, args, words):
    agree(tool, **args)
    assert words in agree("undo").reply


def test_a_copy_is_flushed_under_its_own_name(home, monkeypatch):
    flushed = []
    monkeypatch.setattr(disk, "_flush_drive", lambda folder: flushed.append(contents(folder)))
    agree("copy_item", **CHANGES["copy_item"])
    assert flushed[-1] == {"a.txt": b"first\n"}


@pytest.mark.parametrize("tool", ["move_item", "trash_item"])
def test_nothing_is_asked_about_what_cannot_leave_its_folder(home, monkeypatch, tool):
    access = os.access  # root may write anywhere, so a real mode wouldn't do
    monkeypatch.setattr(
        os, "access", lambda path, mode: path != home / "文件" and access(path, mode)
    )
    assert "not allowed to write to ~/文件" in refusal(tool, **CHANGES[tool])
