import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from support.processes import wait_for
from support.services import install, output

from pomelo_assistant import places
from pomelo_assistant.desktop import applications
from pomelo_assistant.desktop.applications import default_for, installed, launch
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import speaking


def name_in_a_new_process():
    code = "from pomelo_assistant.desktop.applications import *; print(installed()[0].name)"
    return output(sys.executable, "-c", code)


def test_an_entry_is_read_in_every_language():
    lines = ("Name[zh_TW]=終端機", "Name[zh_CN]=终端", "GenericName=Shell", "Categories=A;B;")
    install("term", "env X=1 /bin/true %U", *lines, "StartupWMClass=Term", name="Terminal")
    (app,) = installed()
    assert app[:6] == (
        "term",
        ("Terminal", "終端機", "终端"),
        ("Shell",) * 3,
        ("A", "B"),
        "true",
        "Term",
    )
    with speaking("zh_CN"):
        assert app.name == "终端"


def test_ubuntu_keeps_name_in_a_language_pack():
    catalog = Catalog("zh_TW", fuzzy=False)
    catalog.add("Files", "檔案")
    folder = Path(os.environ["XDG_DATA_DIRS"], "locale-langpack/zh_TW/LC_MESSAGES")
    folder.mkdir(parents=True)
    with (folder / "files.mo").open("wb") as file:
        write_mo(file, catalog)
    install("files", "true", "X-Ubuntu-Gettext-Domain=files", name="Files")
    assert installed()[0].names == ("Files", "檔案", "Files")


def test_hidden_and_broken_entries_are_left_out():
    install("shown", "true")
    install("unlisted", "true", "NoDisplay=true")
    install("elsewhere", "true", "OnlyShowIn=KDE;")
    install("gone", "no-such-program")
    install("garbage", "true").write_bytes(b"\xff\0")
    assert [app.id for app in installed()] == ["shown"]


def test_the_list_follows_installs_and_removals():
    first = install("first", "true")
    assert installed() is installed()
    install("second", "true")
    assert [app.id for app in installed()] == ["first", "second"]
    first.unlink()
    assert [app.id for app in installed()] == ["second"]


def test_the_disk_cache_survives_damage_and_sees_an_edit():
    install("app", "true", name="Old")
    assert name_in_a_new_process() == "Old"
    install("app", "true", name="New")
    assert name_in_a_new_process() == "New"
    (places.cache() / "applications/installed.json").write_text("[1,")
    assert name_in_a_new_process() == "New"


def test_the_default_follows_the_users_choice(home):
    install("one", "true %u")
    install("two", "true %u")
    assert default_for("x-scheme-handler/https") is None
    (home / ".config").mkdir()
    for choice in ("one", "two"):
        text = f"[Default Applications]\nx-scheme-handler/https={choice}.desktop\n"
        (home / ".config/mimeapps.list").write_text(text)
        assert default_for("x-scheme-handler/https").id == choice


def test_a_program_is_detached(home, bare_screen):
    script = home.parent / "linger"
    script.write_text("#!/bin/sh\necho $$ > pid\nexec sleep 30\n")
    script.chmod(0o755)
    install("linger", script)
    code = "from pomelo_assistant.desktop.applications import *; launch(installed()[0])"
    reader, writer = os.pipe()
    began = time.monotonic()
    subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, pass_fds=[writer])
    pid = int(wait_for(lambda: (home / "pid").exists() and (home / "pid").read_text()))
    try:
        assert time.monotonic() - began < 20
        assert os.getsid(pid) != os.getsid(0)
        wait_for(
            lambda: (
                Path(f"/proc/{pid}/comm").read_text() == "sleep\n"
                and {str(fd.resolve()) for fd in Path(f"/proc/{pid}/fd").iterdir()} == {"/dev/null"}
            )
        )
    finally:
        os.kill(pid, 15)
        os.close(reader)
        os.close(writer)


def test_a_program_that_dies_at_once_is_a_failure(bare_screen, monkeypatch):
    monkeypatch.setattr(applications, "WATCH_SECONDS", 10)  # for a busy machine
    install("crash", "false")
    with pytest.raises(Failure, match=r"crash quit as soon as it started \(exit status 1\)"):
        launch(installed()[0])


def test_the_watch_ends_once_the_program_has_reached_the_display(bare_screen, monkeypatch):
    monkeypatch.setattr(applications, "WATCH_SECONDS", 60)  # in full, it would be a time-out
    install("terminal", "xterm -e sleep 60")  # it ends with the display
    launch(installed()[0])
    wait_for(lambda: bare_screen.root.query_tree().children)


def test_with_no_display_a_slower_failure_is_waited_for(stand_in):
    stand_in("big", "sleep 0.5; exit 1")
    install("big", "big")
    with pytest.raises(Failure, match="no desktop here"):
        launch(installed()[0])


def test_a_program_removed_meanwhile_is_a_failure():
    entry = install("gone", "true")
    (app,) = installed()
    entry.unlink()
    with pytest.raises(Failure, match="No such file"):
        launch(app)
