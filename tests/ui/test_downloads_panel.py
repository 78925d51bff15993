import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.downloads import MODEL, loopback_pins, repin, slow, stall  # noqa: F401
from support.processes import wait_for

from pomelo_assistant.downloads import pins, store
from pomelo_assistant.downloads.draft import BLOCK

WINDOW = Path(__file__).parents[1] / "support/panel_window.py"
NAME, TITLE = "qwen3-vl-2b", "Light model (Qwen3-VL 2B)"


@pytest.fixture
def open_panel(screen, start, capfd):
    def open_panel(*names):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        window = start(sys.executable, WINDOW, pins.TABLE, *names, **pipes)

        def panel(start=None):
            print(json.dumps(start), file=window.stdin, flush=True)
            return json.loads(window.stdout.readline())

        return panel

    yield open_panel
    errors = capfd.readouterr().err
    assert "Traceback" not in errors and "CRITICAL" not in errors


def press(*keys):
    subprocess.run(["xdotool", "key", *keys], check=True)


def test_shows_sizes_and_licences_and_fetches_nothing_by_itself(host, open_panel):
    shown = open_panel()()
    assert shown["voice-zh"]["status"] == "200 kB · Not downloaded · Licence unknown"
    assert shown[NAME]["buttons"] == [f"Download: {TITLE}"]
    assert "llama.cpp-vulkan" not in shown
    assert host.asked == []


def test_download_cancel_resume_and_remove_from_the_keyboard(host, open_panel):
    host.script = [stall(4 * BLOCK)]
    panel = open_panel(NAME)
    wait_for(lambda: panel()[NAME]["focused"])
    press("space")
    wait_for(lambda: panel()[NAME]["status"].startswith("1.0 MB of 3.0 MB"))
    assert panel()["busy"]
    press("space")
    assert wait_for(lambda: panel()["finished"]) == [False]
    assert panel()[NAME]["status"] == "3.0 MB · Paused at 34%"
    assert panel()[NAME]["buttons"] == [f"Remove: {TITLE}", f"Resume: {TITLE}"]
    press("space")
    wait_for(lambda: panel()["finished"] == [False, True])
    assert store.installed(NAME).read_bytes() == MODEL
    for keys, kept in ((["Return"], True), (["Tab", "Return"], False)):
        press("space")
        wait_for(lambda: panel()["asking"])
        press(*keys)
        wait_for(lambda: panel()[NAME]["focused"] and not panel()["asking"])
        wait_for(lambda kept=kept: panel()[NAME]["status"].endswith("Installed") == kept)
    assert store.installed(NAME) is None


def test_start_runs_each_in_turn_and_finishes_once(host, open_panel):
    host.usually = slow
    panel = open_panel(NAME)
    assert panel(start=[NAME, "llama.cpp"])["llama.cpp"]["status"] == "Waiting…"
    wait_for(lambda: "B/s" in (status := panel()[NAME]["status"]) and "left" in status)
    assert wait_for(lambda: panel()["finished"]) == [True]
    assert store.installed("llama.cpp") and not panel()["busy"]
    panel(start=[])
    wait_for(lambda: panel()["finished"] == [True, True])


def test_a_failure_is_shown_as_plain_text_and_the_rest_goes_on(host, open_panel):
    repin(pins.TABLE.read_text().replace("/repo/model.gguf", "/repo/<b>&.gguf"))
    panel = open_panel()
    panel(start=[NAME, "voice-zh"])
    assert wait_for(lambda: panel()["finished"]) == [False]
    assert panel()[NAME]["trouble"].startswith("<b>&.gguf couldn't be downloaded")
    assert store.installed("voice-zh")


def test_no_model_is_fetched_for_an_engine_that_cannot_run(host, open_panel):
    repin(pins.TABLE.read_text().replace('"2.17"', '"9.0"'))
    panel = open_panel()
    panel(start=["llama.cpp", NAME])
    assert wait_for(lambda: panel()["finished"]) == [False]
    assert "needs glibc 9.0" in panel()["llama.cpp"]["trouble"]
    assert host.asked == []
