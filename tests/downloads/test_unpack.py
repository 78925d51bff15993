import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.downloads import ENGINE, tar

from pomelo_assistant.downloads import unpack
from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.failure import Failure

SYMLINK, HARD_LINK = tarfile.SYMTYPE, tarfile.LNKTYPE


def unpacked(content, root):
    (root / "a.tar.gz").write_bytes(content)
    unpack.unpack(root / "a.tar.gz", root / "tree", Progress(0))
    return root / "tree"


def test_keeps_links_and_the_right_to_run_but_no_other_mode(tmp_path):
    top = unpacked(ENGINE, tmp_path) / "llama-b1"
    assert (top / "libllama.so").readlink() == Path("libllama.so.0")
    assert (top / "llama-server").stat().st_mode & 0o7777 == 0o755
    assert (top / "libllama.so.0").stat().st_mode & 0o7777 == 0o644


def test_links_may_cross_folders_inside(tmp_path):
    members = ("./lib/a", b"a"), ("./bin/b", SYMLINK, "../lib/a"), ("./c", HARD_LINK, "./lib/a")
    tree = unpacked(tar(("./", tarfile.DIRTYPE, ""), *members), tmp_path)
    assert (tree / "bin/b").read_bytes() == (tree / "c").read_bytes() == b"a"


@pytest.mark.parametrize(
    "members",
    [
        [("../mine", b"x")],
        [("a/../../mine", b"x")],
        [("{root}/mine", b"x")],
        [("up", SYMLINK, ".."), ("up/mine", b"x")],
        [("a", SYMLINK, "{root}/mine")],
        [("a", SYMLINK, "../tree/b")],
        [("a", SYMLINK, "."), ("b", SYMLINK, "a/..")],
        [("a", SYMLINK, "."), ("a/b", SYMLINK, "..")],
        [("a", HARD_LINK, "../mine")],
        [("a", HARD_LINK, "{root}/mine")],
        [("a", b"one"), ("a", b"two")],
        [("a", tarfile.FIFOTYPE, "")],
        [("a", tarfile.CHRTYPE, "")],
    ],
)
def test_refuses_what_would_leave_the_folder(tmp_path, members):
    (tmp_path / "mine").write_text("mine")
    placed = [[x.format(root=tmp_path) if isinstance(x, str) else x for x in m] for m in members]
    with pytest.raises(Failure, match="damaged or unsafe"):
        unpacked(tar(*placed), tmp_path)
    assert (tmp_path / "mine").read_text() == "mine"


@pytest.mark.parametrize(
    "content", [b"no archive", ENGINE[: len(ENGINE) // 2]], ids=["no archive", "cut in half"]
)
def test_refuses_a_broken_archive(tmp_path, content):
    with pytest.raises(Failure, match="damaged or unsafe"):
        unpacked(content, tmp_path)


def test_refuses_to_unpack_too_much(tmp_path, monkeypatch):
    monkeypatch.setattr(unpack, "LARGEST", 1000)
    with pytest.raises(Failure, match="1000"):
        unpacked(tar(("a", bytes(600)), ("b", bytes(600))), tmp_path)


paths = st.lists(st.sampled_from(["a", "b", "c", ".", ".."]), min_size=1, max_size=3).map("/".join)
files = st.tuples(paths, st.just(b"x"))
links = st.tuples(paths, st.sampled_from([SYMLINK, SYMLINK, HARD_LINK]), paths)


@settings(max_examples=300)
@given(st.lists(files | links, max_size=4))
def test_no_archive_writes_or_points_outside(members):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, *["deeper"] * 12)  # so that even an escape stays in view
        root.mkdir(parents=True)
        before = set(Path(scratch).rglob("*"))
        with suppress(Failure, FileNotFoundError, PermissionError):
            unpacked(tar(*members), root)
        for path in set(Path(scratch).rglob("*")) - before - {root / "a.tar.gz"}:
            with suppress(RuntimeError):  # a loop of links leads nowhere
                assert path.resolve().is_relative_to(root.resolve() / "tree")
