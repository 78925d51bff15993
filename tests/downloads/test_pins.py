"""The real table, which is only read here."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pomelo_assistant.downloads import machine, pins, progress, wording

SOURCED = Path(__file__).parents[3] / "shared/notes/pins.json"


def test_every_part_is_well_formed():
    parts = pins.read(pins.TABLE)
    assert {part.name for part in parts} == set(wording.TITLES)
    assert len({(part.name, part.architecture) for part in parts}) == len(parts)
    for part in parts:
        assert len(part.files) == 1 if part.archive else part.entry == part.files[0].name
        assert part.licence or not part.name.startswith("voice-")
        for file in part.files:
            assert file.url.startswith("https://") and "/resolve/main/" not in file.url
            assert re.fullmatch("[0-9a-f]{64}", file.sha256)


@pytest.mark.skipif(not SOURCED.exists(), reason="the sourced values aren't here")
def test_the_values_are_the_sourced_ones():
    primary = [entry for entry in json.loads(SOURCED.read_text()) if entry["role"] == "primary"]
    assert {(e["arch"], e["url"], e["size"], e["sha256"]) for e in primary} == {
        (part.architecture or "any", *file) for part in pins.read(pins.TABLE) for file in part.files
    }


def test_programs_follow_the_architecture(monkeypatch):
    monkeypatch.setattr(machine, "architecture", lambda: "aarch64")
    assert "arm64" in pins.parts()["llama.cpp"].files[0].url
    assert not pins.is_pinned("llama.cpp-vulkan")
    parts = pins.named(["Qwen3-VL-2B", "qwen3-vl-2b", "qwen3-vl-2b-vision"])
    assert sum(part.size for part in parts) == 1_552_463_168


def test_a_32_bit_system_gets_no_program(monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    assert not pins.is_pinned("llama.cpp") and pins.is_pinned("qwen3-vl-2b")


@pytest.mark.parametrize(("gibibytes", "size"), [(4, "2b"), (12, "2b"), (15.3, "4b")])
def test_the_default_model_follows_memory(monkeypatch, gibibytes, size):
    monkeypatch.setattr(machine, "memory", lambda: gibibytes * 2**30)
    assert machine.default_model() == f"qwen3-vl-{size}"


def test_only_a_download_imports_requests():
    program = "import sys, pomelo_assistant.downloads.terminal; print('requests' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program]) == b"False\n"


def test_sizes():
    sizes = {
        999: "999 B",
        4822: "5 kB",
        999_999: "1.0 MB",
        17_824_160: "18 MB",
        10**9 - 1: "1.0 GB",
    }
    assert {size: wording.size_text(size) for size in sizes} == sizes


def test_speed_ignores_what_was_here_already_and_falls_in_a_stall(monkeypatch):
    clock = iter([0, 2, 9, 12])
    resumed = progress.Progress(1_000_000_000)
    resumed.done = 400_000_000
    with monkeypatch.context() as patch:
        patch.setattr(progress.time, "monotonic", lambda: next(clock))
        assert wording.progress_text(resumed) == "400 MB of 1.0 GB"
        resumed.received = 4_000_000
        assert wording.progress_text(resumed) == "400 MB of 1.0 GB · 2.0 MB/s · 5 min left"
        assert (resumed.speed(), resumed.speed()) == (0, 0)
