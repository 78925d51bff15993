import hashlib
import subprocess
import sys
from pathlib import Path

from support.downloads import MODEL, answer, cut, loopback_pins, tar  # noqa: F401

from pomelo_assistant.downloads import pins, store, terminal

SCRIPT = Path(__file__).parents[2] / "tools/pins.py"


def script(*arguments):
    command = [sys.executable, SCRIPT, "--table", pins.TABLE, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_check_reports_every_file_of_every_architecture(host):
    assert script("check").stdout.count("ok ") == 5
    host.files["/repo/model.gguf"] = b"replaced"
    del host.files["/voices/zh.onnx"]
    checked = script("check")
    assert (checked.returncode, checked.stdout.count("WRONG")) == (1, 2)
    assert hashlib.sha256(b"replaced").hexdigest() in checked.stdout


def test_check_takes_the_hubs_word_unless_full(host):
    etag = f'"{hashlib.sha256(MODEL).hexdigest()}"'
    host.usually = answer(302, Location="/cdn", X_Linked_ETag=etag, X_Linked_Size=len(MODEL))
    assert (script("check", "qwen3-vl-2b").returncode, len(host.asked)) == (0, 1)
    assert script("check", "qwen3-vl-2b", "--full").returncode == 1


def test_refresh_moves_only_the_named_part_to_a_new_release(host):
    others = pins.read(pins.TABLE)[1:]
    host.files["/b2/llama.tar.gz"] = tar(("llama-b2/llama-server", b"newer"))
    assert script("refresh", "llama.cpp", "--replace", "b1", "b2").returncode == 0
    pins.read.cache_clear()
    assert pins.read(pins.TABLE)[1:] == others
    assert terminal.download(["llama.cpp"], agreed=True)
    assert store.installed("llama.cpp").read_bytes() == b"newer"


def test_refresh_pins_nothing_doubtful(host):
    before = pins.TABLE.read_text()
    host.files["/b2/llama.tar.gz"] = tar(("elsewhere/llama-server", b"newer"))
    assert "doesn't hold" in script("refresh", "llama.cpp", "--replace", "b1", "b2").stderr
    for host.usually in (cut(1000), answer(200, b"Sign in", Content_Type="text/html")):
        assert "Nothing was changed" in script("refresh", "qwen3-vl-2b").stderr
    assert pins.TABLE.read_text() == before
