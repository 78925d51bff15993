"""For the file tools' tests: a furnished home, a user who answers, and real drives."""

import os
import resource
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from pomelo_assistant.assistant.runner import run
from pomelo_assistant.tools import path_rules
from pomelo_assistant.tools.outcome import Call, Context

FOLDERS = {"DESKTOP": "桌面", "DOCUMENTS": "文件", "DOWNLOAD": "下載"}


def furnish(home):
    for folder in FOLDERS.values():
        (home / folder).mkdir()
    lines = [f'XDG_{role}_DIR="$HOME/{folder}"\n' for role, folder in FOLDERS.items()]
    write(home / ".config/user-dirs.dirs", "".join(lines))
    write(home / "文件/a.txt", "first\n")
    write(home / ".ssh/key", "secret\n")
    write(home.parent / "outside/b.txt", "not ours\n")
    return home


def write(path, content=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def agree(tool, meanwhile=lambda: None, context=None, **args):
    """Runs a call and says yes, after `meanwhile` has happened with the question open."""
    return run(Call(tool, args), context or Context(), lambda question: [meanwhile()])


def refusal(tool, **args):
    """The reply to a call that must fail before it asks."""
    result = agree(tool, lambda: pytest.fail("it asked"), **args)
    assert not result.ok
    return result.reply


def contents(top):
    """All that is in `top`, but for the caches and notes that any command may write."""
    return {
        str(path.relative_to(top)): path.is_file() and path.read_bytes()
        for path in top.rglob("*")
        if path.relative_to(top).parts[0] not in (".cache", ".local")
    }


@contextmanager
def room_for(size):
    """No file can grow past `size`, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def stick(home, monkeypatch):
    """A real 8 MB exFAT drive through FUSE, in a /media of the test's own."""
    image, top = home.parent / "stick.img", Path(home.parent, "media/USB")
    top.mkdir(parents=True)
    os.truncate(write(image), 8 << 20)
    try:
        subprocess.run(["mkfs.exfat", image], check=True, capture_output=True)
        mount = ["mount", "-t", "exfat-fuse", "-o", "loop", image, top]
        subprocess.run(mount, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs exfat-fuse, and the right to mount")
    monkeypatch.setattr(path_rules, "DRIVES", top.parent)
    yield top
    subprocess.run(["umount", "--lazy", top], check=True)
