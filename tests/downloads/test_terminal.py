import os
import pty
import shlex
import signal
import subprocess

import pytest
from support.downloads import (
    ENGINE,
    FILES,
    MODEL,
    VOICE,
    command,
    loopback_pins,  # noqa: F401
    pin,
    repin,
    slow,
    stall,
    tar,
)
from support.processes import wait_for

from pomelo_assistant import places
from pomelo_assistant.downloads import machine, pins, store, terminal
from pomelo_assistant.downloads.draft import BLOCK
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import speaking

NAME = "qwen3-vl-2b"
ALL = ["llama.cpp", NAME, "voice-zh"]


def run(*arguments, stdin=""):
    return subprocess.run(command(*arguments), input=stdin, capture_output=True, text=True)


def on_a_terminal(start, typed, *arguments):
    ours, theirs = pty.openpty()
    process = start(*command(*arguments), stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    os.write(ours, typed)
    shown = b""
    with os.fdopen(ours, "rb", buffering=0) as screen, pytest.raises(OSError):  # at its end
        while True:
            shown += screen.read(4096)
    return process.wait(), shown.decode()


def stalled_download(host, start):
    host.script = [stall(4 * BLOCK)]
    process = start(*command("--download", NAME, "--yes"), stderr=subprocess.PIPE)
    wait_for(lambda: store.remaining(pins.parts()[NAME]) == len(MODEL) - 4 * BLOCK)
    return process


def stored_bytes():
    return sum(path.stat().st_size for path in places.data().rglob("*") if path.is_file())


def test_download_list_verify_and_remove(host):
    assert run("--download", *ALL, "--yes").returncode == 0
    assert subprocess.check_output([store.installed("llama.cpp")]) == b"serving\n"
    assert store.installed("voice-zh").is_relative_to(places.data() / "voice")
    assert store.installed("voice-zh").with_suffix(".onnx.json").read_text() == "{}"
    assert run("--parts").stdout.count("Installed") == 3
    assert run("--verify").stdout.count("intact") == 3
    assert run("--download", *ALL).returncode == 0
    assert len(host.asked) == 4
    assert run("--remove", *ALL).stdout.count("was removed") == 3
    assert stored_bytes() == 0


def test_nothing_is_fetched_without_a_yes_on_a_terminal(host, start):
    piped = run("--download", "voice-zh", stdin="y\n")
    assert (piped.returncode, "--yes" in piped.stderr) == (1, True)
    status, shown = on_a_terminal(start, b"\n", "--download", "voice-zh")
    assert status == 1
    assert shown.index("Licence unknown") < shown.index("Download 200 kB?")
    assert host.asked == []


def test_a_terminal_sees_progress_speed_and_time_left(host, start):
    host.usually = slow
    status, shown = on_a_terminal(start, b"y\n", "--download", NAME)
    assert status == 0
    assert all(fact in shown for fact in ("%", "of 3.0 MB", "B/s", "s left", "is installed"))


def test_a_full_but_wrong_draft_is_not_taken_for_a_yes(host):
    part = pins.parts()[NAME]
    store.work_folder(part).mkdir(parents=True)
    store.draft_path(part, part.files[0]).write_bytes(bytes(len(MODEL)))
    assert "Download 3.0 MB?" in run("--download", NAME).stderr
    assert host.asked == []


def test_an_empty_list_needs_nothing(capsys):
    assert terminal.download([], agreed=False)
    assert "Nothing needs" in capsys.readouterr().out


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_carries_on_after_being_stopped(host, start, stop):
    process = stalled_download(host, start)
    process.send_signal(stop)
    assert b"Traceback" not in process.communicate()[1]
    assert store.installed(NAME) is None
    assert "Paused at 34%" in run("--parts").stdout
    assert "Downloading 2.0 MB" in run("--download", NAME, "--yes").stdout
    assert host.asked[-1][1] == f"bytes={4 * BLOCK}-"
    assert store.installed(NAME).read_bytes() == MODEL


def test_two_at_once_fetch_it_once(host, start):
    first = stalled_download(host, start)
    second = start(*command("--download", NAME, "--yes"), stderr=subprocess.PIPE)
    assert any(b"Waiting for another download" in line for line in second.stderr)
    with pytest.raises(Failure, match="being downloaded"):
        terminal.remove([NAME])
    host.release.set()
    assert (first.wait(), second.wait()) == (0, 0)
    assert [asked for _path, asked in host.asked] == [None, f"bytes={4 * BLOCK}-"]
    assert store.installed(NAME).read_bytes() == MODEL


def test_a_full_disk(host, tmp_path):
    """A real one: a small tmpfs that only this test's processes see."""
    places.data().mkdir(parents=True)
    disk = shlex.quote(str(places.data()))
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = f"mount -t tmpfs -o size=1m small {disk}"
    if subprocess.run([*private, mount]).returncode:
        pytest.skip("this user can't mount a private tmpfs")
    careful = shlex.join(command("--download", NAME, "--yes"))
    unwarned = shlex.join(command("--download", NAME, "--yes", prelude="install.SPARE = -10**9"))
    grow = f"mount -o remount,size=100m {disk}"
    script = "; ".join([mount, careful, unwarned, grow, careful])
    done = subprocess.run([*private, script], capture_output=True, text=True)
    assert "this needs 53 MB, and 1.0 MB is free" in done.stderr
    assert "The disk is full" in done.stderr
    assert done.returncode == 0
    assert [asked for _path, asked in host.asked] == [None, f"bytes={2**20}-"]


def test_an_old_glibc_stops_the_model_too_before_any_question(host, monkeypatch):
    monkeypatch.setattr(machine, "glibc", lambda: "2.9")
    with pytest.raises(Failure, match=r"needs glibc 2\.17, and this system has 2\.9"):
        terminal.download([NAME, "llama.cpp"], agreed=False)
    assert host.asked == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("llama.cpp-vulkan", "this computer's processor"), ("../..", "The names are: llama.cpp, ")],
)
def test_a_name_that_cannot_be_had(host, name, cause):
    for refused in (run("--download", NAME, name, "--yes"), run("--remove", name)):
        assert (refused.returncode, cause in refused.stderr) == (1, True)
    assert host.asked == []


def test_a_data_folder_that_is_a_file():
    places.data().parent.mkdir(parents=True)
    places.data().touch()
    with pytest.raises(Failure, match="can't be used: Not a directory"):
        terminal.download([NAME], agreed=True)


@pytest.mark.parametrize(
    ("members", "cause"),
    [([("run", b"x"), ("../out", b"x")], "unsafe"), ([("other", b"x")], "doesn't hold run")],
)
def test_a_bad_archive_installs_nothing(host, members, cause):
    host.files["/a.tar.gz"] = tar(*members)
    repin(pin(host, "engine", "run", "/a.tar.gz"))
    with pytest.raises(Failure, match=cause):
        terminal.download(["engine"], agreed=True)
    assert not store.folder(pins.parts()["engine"]).exists()


def test_a_new_pin_replaces_the_old_version(host):
    terminal.download([NAME], agreed=True)
    host.files["/repo/model.gguf"] = b"newer"
    repin(pin(host, NAME, "model.gguf", "/repo/model.gguf"))
    assert store.installed(NAME) is None
    terminal.download([NAME], agreed=True)
    assert stored_bytes() == len(b"newer")


def test_verify_names_what_changed(capsys):
    terminal.download(ALL, agreed=True)
    store.installed("llama.cpp").with_name("libllama.so").unlink()
    store.installed(NAME).write_bytes(MODEL[::-1])
    assert not terminal.verify([])
    out, err = capsys.readouterr()
    assert "(llama-b1/libllama.so)" in err and "(model.gguf)" in err
    assert "voice-zh is intact" in out


@pytest.mark.parametrize("record", ["", "[]", "{}", '{"files": 1}'])
def test_a_spoilt_list_of_checksums_is_damage(capsys, record):
    terminal.download(["llama.cpp"], agreed=True)
    (store.folder(pins.parts()["llama.cpp"]) / ".checksums.json").write_text(record)
    assert not terminal.verify([])
    assert "is damaged" in capsys.readouterr().err


def test_the_systems_errors_are_translated(home, capsys):
    with speaking("zh_TW"):
        assert not terminal.import_files([home / "absent"])
    assert "沒有這個檔案" in capsys.readouterr().err


def test_a_part_whose_entry_point_was_deleted_is_fetched_again():
    terminal.download(["llama.cpp"], agreed=True)
    store.installed("llama.cpp").unlink()
    assert terminal.download(["llama.cpp"], agreed=True) and terminal.verify(["llama.cpp"])


def test_import_knows_files_by_content_and_leaves_them(host, home):
    for name, content in {"模型 (1).bin": MODEL, "engine": ENGINE, "voice": VOICE}.items():
        (home / name).write_bytes(content)
    imported = run("--import", home / "模型 (1).bin", home / "engine", home / "voice")
    assert imported.returncode == 0
    assert f"voice-zh still needs {host.origin}/voices/zh.onnx.json" in imported.stdout
    (home / "config").write_text("{}")
    assert terminal.import_files([home / "config", home / "voice"])
    assert terminal.verify(ALL)
    assert not store.installed(NAME).samefile(home / "模型 (1).bin")
    assert host.asked == []


def test_a_no_lists_the_addresses_to_fetch_by_hand(host, home):
    assert f"--import:\n{host.origin}/repo/model.gguf\n" in run("--download", NAME).stdout
    assert "is a folder" in run("--import", home).stderr
    assert host.asked == []


def test_import_names_each_bad_file_and_takes_the_rest(home, capsys):
    other = FILES["/b1/llama-riscv.tar.gz"]
    files = {"model.gguf": MODEL[:-1], "notes": MODEL[::-1], "other": other, "good": ENGINE}
    for name, content in files.items():
        (home / name).write_bytes(content)
    os.mkfifo(home / "pipe")
    assert not terminal.import_files([home / name for name in ("absent", "pipe", ".", *files)])
    causes = ["No such file", "isn't one", "is a folder", "incomplete", "isn't one", "processor"]
    lines = capsys.readouterr().err.splitlines()
    assert all(cause in line for cause, line in zip(causes, lines, strict=True))
    assert store.installed("llama.cpp") and not store.installed(NAME)


def test_adopts_what_an_earlier_program_left_without_asking(host):
    left = {"models/old.gguf": MODEL, "decoy.gguf": MODEL[::-1], "voice/zh.onnx": VOICE}
    for name, content in left.items():
        (places.data() / name).parent.mkdir(parents=True, exist_ok=True)
        (places.data() / name).write_bytes(content)
    assert terminal.download([NAME], agreed=False)
    assert store.installed(NAME).samefile(places.data() / "models/old.gguf")
    assert terminal.download(["voice-zh"], agreed=True)
    assert host.asked == [("/voices/zh.onnx.json", None)]
    terminal.remove([NAME, "voice-zh"])
    assert stored_bytes() == (places.data() / "decoy.gguf").stat().st_size


def test_removing_spares_a_file_that_the_user_linked_in(home):
    (home / "mine.gguf").write_bytes(MODEL)
    places.data().mkdir(parents=True)
    (places.data() / "link.gguf").symlink_to(home / "mine.gguf")
    assert terminal.download([NAME], agreed=False) and terminal.remove([NAME])
    assert (places.data() / "link.gguf").read_bytes() == MODEL
