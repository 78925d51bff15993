import pytest
from support.files import agree, refusal, room_for, write


@pytest.mark.parametrize(
    ("before", "added"),
    [
        ("", "一\n二\n"),
        ("\ufeff", "一\n二\n"),
        ("a", "\n一\n二\n"),
        ("a\n", "一\n二\n"),
        ("\n\n", "一\n二\n"),
        ("\ufeffa\r\n", "一\r\n二\r\n"),
        ("a\r\nb", "\r\n一\r\n二\r\n"),
        ("a\rb\r", "一\r二\r"),
    ],
)
def test_lines_end_as_the_files_own_do(home, before, added):
    file = write(home / "文件/a.txt", before)
    inode = file.stat().st_ino
    assert agree("append_file", path="a", text="一\r\n二\n").ok
    assert (file.read_bytes().decode(), file.stat().st_ino) == (before + added, inode)
    assert agree("undo").ok
    assert file.read_bytes().decode() == before


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.pdf", b"%PDF-1.4\n", "plain text"),
        ("b.txt", b"x" * 9000 + b"\0", "plain text"),
        ("b.txt", "中文".encode("big5"), "UTF-8"),
        ("b.txt", b"x" * (8 << 20) + b"\n", "8 MB"),
        ("b/inside", b"", "plain text"),
    ],
    ids=["pdf", "nul", "big5", "big", "folder"],
)
def test_only_small_utf8_text_is_added_to(home, name, content, cause):
    write(home / name, content)
    assert cause in refusal("append_file", path="b", text="x")


def test_missing_text_is_asked_for(home):
    blank = agree("append_file", path="a").blank
    assert agree(blank.call.tool, **blank.call.args, **{blank.argument: " Hi,  you"}).ok
    assert (home / "文件/a.txt").read_text() == "first\n Hi,  you\n"


def test_a_full_disk_leaves_no_half_line(home):
    file = write(home / "b.txt", "x" * 200_000)
    with room_for(200_005):
        assert "too large" in agree("append_file", path="b", text="ten letters").reply
    assert file.stat().st_size == 200_000


def test_a_new_file_holds_exactly_the_text(home):
    assert agree("create_file", path="桌面/新.txt", text="字" * 20_480).ok
    assert (home / "桌面/新.txt").read_text() == "字" * 20_480
    assert "60 KB" in refusal("create_file", path="b", text="字" * 20_481)
    assert "Unicode" in refusal("create_file", path="b", text="\udca4")
    assert "already exists" in refusal("create_file", path="文件/a.txt", text="")


def test_a_folder_that_exists_is_left_alone():
    result = agree("create_folder", path="Desktop")
    assert (result.reply, result.undo) == ("~/桌面 is already there.", None)
    assert "already exists" in refusal("create_folder", path="文件/a.txt")
    assert "no folder" in refusal("create_folder", path="文件/a.txt/b")
