import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.processes import pomi, wait_for

from pomelo_assistant import places, settings
from pomelo_assistant.downloads import machine, pins, store
from pomelo_assistant.failure import Failure
from pomelo_assistant.model import client, prompt, server, supervisor
from pomelo_assistant.model.lease import lease
from pomelo_assistant.model.waiting import Patience
from pomelo_assistant.peers import peer_process


def listener(path):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(path))
        return peer_process(connection)


def server_pid():
    with lease():
        return listener(places.model_socket())


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def timings():
    body = {"messages": [prompt.fixed(), prompt.user("Hello")], "max_tokens": 1}
    with lease():
        return client.request("/v1/chat/completions", body, Patience())["timings"]


def test_a_real_server_is_private_and_nice_and_dies_with_its_supervisor(
    stand_in_model, monkeypatch
):
    monkeypatch.setenv("http_proxy", "http://proxy.invalid")
    monkeypatch.setenv("LLAMA_API_KEY", "for the user's own server")
    pid = server_pid()
    assert os.getpriority(os.PRIO_PROCESS, pid) >= 5
    assert places.model_socket().stat().st_mode & 0o077 == 0
    os.kill(listener(places.lease_socket()), signal.SIGKILL)
    wait_for(lambda: not is_alive(pid))
    assert places.model_socket().exists()  # stale, and no obstacle
    assert timings()["cache_n"] > 100


def test_the_prompt_cache_is_reused_and_replaced_when_damaged_or_outdated(stand_in_model, tmp_path):
    def restart():
        supervisor.stop()
        assert timings()["prompt_n"] < 20
        (file,) = (places.cache() / "prompt").iterdir()
        return file, file.stat().st_mtime_ns

    file, _written = first = restart()
    assert restart() == first
    os.truncate(file, 1000)
    assert restart()[0].stat().st_size > 1000
    settings.MODEL.set(str(shutil.copy(stand_in_model, tmp_path / "other.gguf")))
    assert restart()[0] != file


@pytest.mark.parametrize("kept", [0, 5_000_000])
def test_a_bad_model_file_gives_a_reason(stand_in_model, tmp_path, kept):
    with stand_in_model.open("rb") as whole:
        (tmp_path / "bad.gguf").write_bytes(whole.read(kept))
    settings.MODEL.set(str(tmp_path / "bad.gguf"))
    with pytest.raises(Failure, match="model file is damaged"):
        server_pid()
    done = pomi("--serve")
    assert done.returncode == 1 and "model file is damaged" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("ggml: failed to allocate buffer\nerror loading model", "enough memory"),
        ("error while loading shared libraries: libgomp.so.1", "libgomp"),
        ("error: invalid argument: --reasoning", "can't run on this system.*--reasoning"),
        ("", "exit status 1.*model file is damaged"),
    ],
)
def test_a_server_that_dies_at_the_start_gives_a_reason(scripted_model, words, cause):
    scripted_model.build("llama-server", dying_words=words)
    with pytest.raises(Failure, match=cause):
        server_pid()


def test_a_server_that_is_no_program_gives_a_reason(scripted_model):
    scripted_model.program.write_bytes(b"\x7fELF")
    with pytest.raises(Failure, match="Exec format error"):
        server_pid()


def test_a_runtime_folder_too_deep_for_a_socket_gives_a_reason(scripted_model, home, monkeypatch):
    (home / ("deep" * 30)).mkdir()
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(home / ("deep" * 30)))
    with pytest.raises(Failure, match="too long"):
        server_pid()


def test_many_at_once_share_one_server_until_it_is_stopped(scripted_model):
    with ThreadPoolExecutor() as pool:
        (pid,) = set(pool.map(lambda _n: server_pid(), range(4)))
    assert "already running" in pomi("--serve").stderr
    supervisor.stop()
    assert not is_alive(pid) and not supervisor.is_running()
    assert not places.model_socket().exists()


def test_a_supervisor_that_is_stuck_is_killed_and_replaced(scripted_model, monkeypatch):
    old = server_pid()
    os.kill(listener(places.lease_socket()), signal.SIGSTOP)
    with monkeypatch.context() as hurried:
        hurried.setattr("pomelo_assistant.peers.GRACE_SECONDS", 0.2)
        supervisor.stop()
    wait_for(lambda: not is_alive(old))
    assert server_pid() != old


@pytest.mark.timeout(20)
def test_an_exit_in_the_middle_of_a_poll_still_ends_the_server(scripted_model):
    with server.running(scripted_model.program, scripted_model.model) as process:
        process._waitpid_lock.acquire()  # as a signal handler's exception can leave it
    assert process.returncode == -signal.SIGKILL


def test_a_change_of_settings_restarts_the_server(scripted_model):
    old = server_pid()
    settings.SERVER.set(str(scripted_model.build("another")))
    assert server_pid() != old
    assert not is_alive(old)


def test_it_unloads_when_idle_but_not_while_in_use(scripted_model, start):
    hurried = (
        "import time; clock = time.monotonic;"
        "from pomelo_assistant.model import supervisor, waiting;"
        "waiting.SECONDS *= 100; time.monotonic = lambda: clock() * 100; supervisor.serve()"
    )
    settings.IDLE_MINUTES.set(1)
    process = start(sys.executable, "-c", hurried)
    wait_for(places.lease_socket().exists)
    with lease():
        pid = listener(places.model_socket())
        time.sleep(1.5)
        assert is_alive(pid)
    assert process.wait(10) == 0
    assert not is_alive(pid)


class TestWithAVulkanBuild:
    @pytest.fixture
    def builds(self, scripted_model):
        if machine.architecture() != "x86_64":
            pytest.skip("the Vulkan build is pinned for x86_64 only")
        settings.SERVER.set("")

        def builds(cpu, gpu):
            for name, traits in (("llama.cpp", cpu), ("llama.cpp-vulkan", gpu)):
                part = pins.parts()[name]
                entry = store.folder(part) / part.entry
                entry.parent.mkdir(parents=True)
                entry.symlink_to(scripted_model.build(name.replace(".", "-"), **traits))

        return builds

    def chosen(self):
        command = Path(f"/proc/{server_pid()}/cmdline").read_text()
        return "gpu" if "llama.cpp-vulkan@" in command else "cpu"

    @pytest.mark.parametrize(
        ("cpu", "gpu", "winner"),
        [
            ({"seconds": 0.4}, {}, "gpu"),
            ({}, {"seconds": 0.4}, "cpu"),
            ({"seconds": 0.1}, {"dying_words": "no device"}, "cpu"),
        ],
    )
    def test_the_faster_that_works_is_kept(self, builds, cpu, gpu, winner):
        builds(cpu, gpu)
        assert self.chosen() == winner
        timed = (places.cache() / "faster-build").stat().st_mtime_ns
        supervisor.stop()
        assert self.chosen() == winner
        assert (places.cache() / "faster-build").stat().st_mtime_ns == timed

    def test_a_crash_on_the_gpu_falls_back_to_the_cpu(self, builds):
        builds({"seconds": 0.4}, {})
        with lease():
            os.kill(listener(places.model_socket()), signal.SIGKILL)
        wait_for(lambda: (places.cache() / "faster-build").read_text().startswith("cpu"))
        assert self.chosen() == "cpu"


@pytest.mark.timeout(30)
def test_a_dead_server_is_noticed_without_waiting_for_the_next_look(monkeypatch):
    desk, waits = supervisor._Desk("loaded"), select.select
    desk.open()
    monkeypatch.setattr(select, "select", lambda *lists: waits(*lists[:3]))  # with no time-out
    with subprocess.Popen(["sleep", "0.1"]) as process, pytest.raises(client.Gone):
        desk.lend_until_idle(process)
    desk.close()
