import os
from pathlib import Path

import pytest
from support.files import agree, refusal, write
from support.processes import wait_for
from support.services import install

from pomelo_assistant.tools.outcome import Context

TYPES = ("text/plain", "inode/directory", "application/pdf", "application/octet-stream")


@pytest.fixture(autouse=True)
def opened(home):
    """The file where the default program for everything writes what it was given."""
    log = home.parent / "opened"
    script = write(home.parent / "viewer", f'#!/bin/sh\nprintf %s "$1" > {log}\n')
    script.chmod(0o755)
    install("viewer", f"{script} %f")
    defaults = "".join(f"{kind}=viewer.desktop\n" for kind in TYPES)
    write(home / ".config/mimeapps.list", f"[Default Applications]\n{defaults}")
    Path(os.environ["XDG_DATA_DIRS"], "mime").symlink_to("/usr/share/mime")
    return log


@pytest.mark.parametrize("name", ["-x $(y) #1%20.txt", "報價單.pdf", os.fsdecode(b"\xa4.txt")])
def test_a_document_opens_even_with_the_executable_bit(home, opened, name):
    file, context = write(home / "下載" / name, "words\n"), Context()
    file.chmod(0o755)
    result = agree("open_file", context=context, path=name)
    assert result.ok, result.reply
    wait_for(lambda: opened.exists() and opened.read_bytes() == bytes(file))
    assert context.recent_files == [file]


def test_a_folder_opens_in_the_default_program_or_else_a_file_manager(home):
    install("files", "true", "Categories=FileManager;")
    assert agree("open_file", path="downloads").reply == "Opened ~/下載 in viewer."
    write(home / ".config/mimeapps.list")
    assert agree("open_file", path="downloads").reply == "Opened ~/下載 in files."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.txt", "#!/bin/sh\ntrue\n"),
        ("b.pdf", "\x7fELF\2\1"),
        ("b.jpg", "MZ\x90\0"),
        ("b.txt", "\ufeff# note\r\n\r\n[Desktop Entry]\r\nExec=true\r\n"),
        ("b.desktop", ""),
        ("b.PY", "print()"),
        ("b.jar", "PK\3\4"),
        ("b.awk", "BEGIN {}"),
        ("b", "echo no first line\n"),
    ],
)
def test_nothing_is_run_whatever_it_is_called(home, opened, name, content):
    write(home / name, content).chmod(0o755)
    (home / "link.txt").symlink_to(name)
    for path in (name, "link.txt"):
        assert "never run" in refusal("open_file", path=path)
    assert not opened.exists()


def test_what_cannot_be_opened_is_explained(home):
    os.mkfifo(home / "pipe")
    assert "isn't a document" in refusal("open_file", path="pipe")
    write(home / ".config/mimeapps.list")
    assert "No program" in refusal("open_file", path="a")
