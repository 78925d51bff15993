"""Every kind of write, killed before each of its steps, and with each amount of room left."""

import json
import shutil
from itertools import count
from pathlib import Path

import pytest
from support.downloads import loopback_pins  # noqa: F401
from support.faults import PAGE, drafts, killed_at
from support.files import agree, contents, furnish, refusal, write

from pomelo_assistant import places, reminders, settings_file, storage
from pomelo_assistant.downloads import checksums, install, pins, store
from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.failure import Failure
from pomelo_assistant.scripts import service
from pomelo_assistant.tools.files.checks import fingerprint

LONG = "長" * PAGE
OLD_SCRIPT = '{"mood": "sad"}'


def tool(name, **args):
    def work():
        if not (result := agree(name, **args)).ok:
            raise Failure(result.reply)

    return work


def download(name):
    return lambda: install.download(pins.parts()[name], Progress(0))


def remove_tea():
    reminders.remove("tea")


FILE_ACTIONS = {
    "new folders": tool("create_folder", path="桌面/一/二/三"),
    "new file": tool("create_file", path="桌面/新.txt", text=LONG),
    "append": tool("append_file", path="文件/a.txt", text=LONG),
    "copy": tool("copy_item", source="文件/相簿", destination="桌面"),
    "move": tool("move_item", source="文件/相簿", destination="桌面"),
    "trash": tool("trash_item", path="文件/相簿"),
}
WRITES = FILE_ACTIONS | {
    "setting": lambda: settings_file.write("assistant.city", LONG),
    "reminder": lambda: reminders.keep([reminders.Reminder("new", 2e9, LONG)]),
    "reminder's end": remove_tea,
    "script": lambda: service.answer({"do": "set", "script": {"mood": "happy"}}),
    "output": lambda: storage.save_output(places.config() / "pomi.png", LONG.encode()),
    "archive": download("llama.cpp"),
    "two files": download("voice-zh"),
}


def start_afresh(home):
    for entry in home.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    furnish(home)
    write(home / "文件/相簿/一.jpg", LONG)
    write(home / "文件/相簿/舊/二.jpg", "2")
    write(places.settings_file(), "# mine\nappearance.dark = 1\n")
    write(places.script_files()[0], OLD_SCRIPT)
    write(places.config() / "pomi.png", "an earlier picture")
    reminders.keep([reminders.Reminder(id, 2e9, id) for id in ("tea", "rent")])


def what_the_user_has(home):
    files = {name: content for name, content in contents(home).items() if ".pomi-" not in name}
    files.pop(".ballast", None)
    backup = files.pop(".config/pomelo/behavior.json.1.bak", None)
    assert OLD_SCRIPT.encode() in (backup, files[".config/pomelo/behavior.json"])
    installed = [part for name, part in pins.parts().items() if store.installed(name)]
    assert not any(map(checksums.damaged, installed))
    trashed = contents(home / ".local/share/Trash/files")
    return files, trashed, reminders.pending(), installed


def both_ends(home, work):
    start_afresh(home)
    before = what_the_user_has(home)
    work()
    after = what_the_user_has(home)
    assert before != after
    return before, after


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("work", WRITES.values(), ids=WRITES)
def test_a_kill_leaves_all_or_nothing_and_the_next_try_clears_up(home, work):
    before, after = both_ends(home, work)
    for step in count():
        start_afresh(home)
        was_killed = killed_at(step, work)
        if what_the_user_has(home) == before:
            assert was_killed
            work()
            assert drafts(home) == [], step
        assert what_the_user_has(home) == after, step
        if not was_killed:
            break
    assert step > 2


@pytest.mark.parametrize("work", WRITES.values(), ids=WRITES)
def test_a_full_disk_leaves_all_or_nothing_and_says_which(home, small_disk, work, monkeypatch):
    monkeypatch.setattr(install, "SPARE", -(10**9))  # as if it filled up after the check
    disk = small_disk(home)
    before, after = both_ends(home, work)
    for spare_pages in (0, 1, 2, 3, 4, 6, 30, 99):
        start_afresh(home)
        disk.fill(spare_pages)
        try:
            work()
        except (Failure, OSError) as failure:
            assert "No space" in str(failure) or "disk is full" in str(failure)
            assert what_the_user_has(home) == before
            disk.empty()
            work()
        assert (what_the_user_has(home), drafts(home)) == (after, [])


def start_with_a_change_to_undo(home):
    start_afresh(home)
    write(home / "earlier.txt", "first\n")
    assert agree("append_file", path="earlier.txt", text="second").ok
    return contents(home)


def undone(files):
    return files | {"earlier.txt": b"first\n"}


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("work", FILE_ACTIONS.values(), ids=FILE_ACTIONS)
def test_after_a_kill_undo_takes_back_the_last_change_that_was_made(home, work):
    made = []
    for step in count():
        before = start_with_a_change_to_undo(home)
        was_killed = killed_at(step, work)
        made.append(contents(home) != before)
        assert not agree("set_volume", level=30).ok  # a change that fails doesn't count
        assert agree("undo").ok, step
        assert contents(home) == (before if made[-1] else undone(before)), step
        if not was_killed:
            break
    assert set(made[:-1]) == {False, True}


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("work", FILE_ACTIONS.values(), ids=FILE_ACTIONS)
def test_an_undo_that_is_killed_can_be_asked_for_again(home, work):
    for step in count():
        before = start_with_a_change_to_undo(home)
        work()
        was_killed = killed_at(step, tool("undo"))
        was_done = contents(home) == before
        assert agree("undo").ok != was_done, step
        assert contents(home) == before, step
        if not was_killed:
            break
    assert step > 1


@pytest.mark.filterwarnings("ignore:.*fork")
def test_undo_never_reaches_past_a_reminder_that_it_did_not_get_to_note(home):
    replies = set()
    for step in count():
        before = start_with_a_change_to_undo(home)
        was_killed = killed_at(step, tool("remind", seconds=9000, text="new"))
        was_set = len(reminders.pending()) == 3
        result = agree("undo")
        if was_set:
            replies.add(result.reply.partition(":")[0])
            assert (contents(home), len(reminders.pending())) == (before, 3 - result.ok), step
        if not was_killed:
            break
    assert replies == {"Undone", "I didn't get to note my last change, so I can't undo it."}


@pytest.mark.filterwarnings("ignore:.*fork")
def test_later_work_on_a_change_that_was_killed_is_spared_and_so_is_the_change_before(home):
    for step in count():
        start_with_a_change_to_undo(home)
        assert killed_at(step, FILE_ACTIONS["new file"])
        if (home / "桌面/新.txt").exists():
            break
    write(home / "桌面/新.txt", "later work")
    before = contents(home)
    assert "changed since" in refusal("undo")
    assert contents(home) == before


def test_a_note_of_version_1_is_undone(home):
    start_afresh(home)
    before, moved = contents(home), (home / "文件/a.txt").rename(home / "b.txt")
    facts = {"origin": str(home / "文件/a.txt"), "path": str(moved), "mark": fingerprint(moved)}
    note = {"version": 1, "tool": "move_item", "facts": facts}
    write(places.state() / "undo.json", json.dumps(note))
    assert agree("undo").ok
    assert contents(home) == before


def test_a_dead_process_s_drafts_go_and_no_other_file(home, start):
    dead, living = start("true"), start("sleep", "60")
    dead.wait()
    write(home / f"{storage.DRAFT}{dead.pid}-a copy/half.jpg").parent.chmod(0o500)
    spared = {
        write(home / f"{storage.DRAFT}{living.pid}-00"),
        write(home / f".pomi-elsewhere-{dead.pid}-00"),
        write(home / "notes.txt"),
    }
    storage.replace_file(home / "notes.txt", b"new")
    assert set(home.iterdir()) == spared


def test_output_may_go_to_a_device(capfd):
    storage.save_output(Path("/dev/stdout"), b"picture")
    assert capfd.readouterr().out == "picture"
