"""`--say`, with the real engines and a real sound server."""

import os
import shutil
import signal
import subprocess
import sys
import wave
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support.pet import configure
from support.processes import COMMAND, pomi, wait_for
from support.speech import LONG, PIPER, descendants, install_voice, is_running

from pomelo_assistant.audio import own_voice
from pomelo_assistant.audio.speaking import piper as piper_module
from pomelo_assistant.audio.speaking.engines import Engines
from pomelo_assistant.audio.speaking.phrasing import Phrase
from pomelo_assistant.downloads import pins, store
from pomelo_assistant.failure import Failure

# Behaves as the pinned C++ program does with --quiet: it names the file before the file is whole.
CPP_PIPER = """
import os, pathlib, sys, time, wave
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
folder = pathlib.Path(sys.argv[sys.argv.index("--output_dir") + 1])
for line in sys.stdin:
    with open(sys.argv[0] + ".log", "a") as log:
        log.write(line)
    print(path := folder / f"{time.time_ns()}.wav", flush=True)
    time.sleep(0.1)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(b"\\0\\x40\\0\\xc0" * 2205)
"""
NO_WAV_PIPER = """
import pathlib, sys
for line in sys.stdin:
    path = pathlib.Path(sys.argv[sys.argv.index("--output_dir") + 1], "a.wav")
    path.write_bytes(bytes(99))
    print(path, flush=True)
"""


def install_piper(source):
    part = pins.parts()["piper"]
    program = store.folder(part) / part.entry
    program.parent.mkdir(parents=True)
    program.write_text(f"#!{sys.executable}\n{source}")
    program.chmod(0o755)
    return program


@pytest.fixture
def only(tmp_path, monkeypatch):
    """Leaves just these programs on PATH."""

    def only(*programs):
        (folder := tmp_path / "bin").mkdir()
        for name in ("setpriv", *programs):
            (folder / name).symlink_to(shutil.which(name))
        monkeypatch.setenv("PATH", str(folder))

    return only


def saved(text, path):
    done = pomi("--say", text, "--output", str(path))
    assert (done.returncode, done.stderr) == (0, "")
    with wave.open(str(path)) as file:
        return np.frombuffer(file.readframes(-1), "<i2").astype(float), file.getframerate()


def refusal(*arguments):
    done = pomi("--say", *arguments)
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def pitch(samples, rate):
    """Of the middle voiced moment, by autocorrelation."""
    moments = samples[: len(samples) // 1024 * 1024].reshape(-1, 1024)
    voiced = moments[moments.std(axis=1) > moments.std()]
    lags = [np.correlate(m, m, "full")[1023 + 120 : 1023 + 400].argmax() + 120 for m in voiced]
    return rate / np.median(lags)


def test_listeners_do_not_take_each_other_for_the_voice():
    with own_voice.sounding():
        assert own_voice.is_sounding(0)
    with ThreadPoolExecutor(4) as listeners:
        assert not any(listeners.map(own_voice.is_sounding, [0] * 2000))


@pytest.mark.parametrize("text", ["-hello", "--version", "-w out.wav"])
def test_a_text_that_looks_like_a_flag_is_said(text, tmp_path):
    samples, rate = saved(text, tmp_path / "a.wav")
    assert len(samples) > 0.4 * rate and samples.std() > 300
    assert pomi("--say", "--output", str(tmp_path / "b.wav"), "--", text).returncode == 0
    assert (tmp_path / "b.wav").read_bytes() == (tmp_path / "a.wav").read_bytes()


def test_pitch_pace_and_volume_each_change_only_themselves(tmp_path):
    def measured(**choices):
        configure(**{"assistant_voice": 1, "assistant_rate": 1, "assistant_volume": 80} | choices)
        samples, rate = saved("All we know is how we roam along a lonely road.", tmp_path / "a.wav")
        return np.array([pitch(samples, rate), len(samples) / rate, samples.std()])

    usual = measured()
    for choice, ratios in [
        ({"assistant_voice": 0}, (1.18, 1, 1)),
        ({"assistant_voice": 2}, (0.87, 1, 1)),
        ({"assistant_rate": 0}, (1, 1.25, 1)),
        ({"assistant_rate": 2}, (1, 0.8, 1)),
        ({"assistant_volume": 40}, (1, 1, 0.25)),
    ]:
        assert measured(**choice) / usual == pytest.approx(ratios, rel=0.09), choice


def test_the_downloaded_piper_gets_simplified_lines_and_is_waited_for(piper, tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    configure(assistant_piper="", assistant_voice=1)
    install_voice("voice-zh")
    program = install_piper(CPP_PIPER)
    samples, _rate = saved("音量已調到 30%。\n開著呢！", tmp_path / "a.wav")
    saved("你说什么", tmp_path / "a.wav")
    assert Path(f"{program}.log").read_text() == "音量已调到百分之三十。\n开着呢！\n你说什么\n"
    assert np.count_nonzero(samples) == 2 * 4410


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("raise SystemExit('Model config is broken')", "Piper failed: Model config is broken"),
        ("import os; input(); os.kill(os.getpid(), 9)", "Piper failed: killed by signal 9"),
        (NO_WAV_PIPER, "no sound that I can use"),
    ],
)
def test_a_dead_engine_is_one_message(piper, source, message):
    configure(assistant_piper=install_piper(source))
    assert message in refusal("One. Two. Three.")


def test_a_silent_engine_is_given_up_on_and_a_killed_one_is_started_again(piper, monkeypatch):
    engines = Engines()
    configure(assistant_piper=install_piper("import time; time.sleep(99)"))
    with monkeypatch.context() as hurried, pytest.raises(Failure, match="didn't answer"):
        hurried.setattr(piper_module, "SECONDS", 0.2)
        engines.sound(Phrase("Hello.", "en"))
    configure(assistant_piper=PIPER)
    engines.load("en").close()
    mouth = engines.sound(Phrase("Mama, papa, and a big fat cat.", "en")).mouth()
    engines.close()
    assert set(mouth) == set("012") and mouth.endswith("0")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["你好"], "no voice for Chinese yet. Get one in the settings, or with: "),
        (["こんにちは"], "no voice for Japanese."),
        (["สวัสดี", "--output", "a.wav"], "no voice for Thai."),
        (["😀 https://example.org"], "no words"),
        (["a" * 20_001], "up to 20000"),
        (["Hello there, you."], "no sound server"),
        (["Hello there, you.", "--output", "/"], "/ can't be used"),
    ],
)
def test_what_cannot_be_said_is_one_message(only, arguments, message):
    only("espeak-ng", "paplay")
    assert message in refusal(*arguments)


def test_a_missing_piper_or_player_is_named(only):
    only("espeak-ng")
    assert "pulseaudio-utils" in refusal("Hello there, you.")
    configure(assistant_piper="~/nowhere")
    assert "assistant.piper is set to ~/nowhere" in refusal("Hello there, you.")


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_nothing_outlives_it(piper, null_sink, start, number):
    recording = null_sink.record()
    assert not own_voice.is_sounding()
    saying = start(COMMAND, "--say", LONG, stderr=subprocess.DEVNULL)
    wait_for(lambda: len(recording.sound), 60)
    assert own_voice.is_sounding(0)
    children = descendants(saying.pid)
    assert any("piper" in command for command in children.values())
    saying.send_signal(number)
    wait_for(lambda: not any(map(is_running, children)), 3)
    wait_for(lambda: not own_voice.is_sounding(0))


def test_speech_dispatcher_is_last_and_never_reads_chinese_with_espeak(null_sink, start, only):
    options = ("--run-single", "--timeout", "0")
    start("speech-dispatcher", *options, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wait_for(Path(os.environ["XDG_RUNTIME_DIR"], "speech-dispatcher/speechd.sock").exists)
    recording = null_sink.record()
    only("spd-say")
    assert "no voice for Chinese" in refusal("你好")
    assert "no voice for English" in refusal("Hello there, you.", "--output", "a.wav")
    assert not len(recording.sound)
    assert pomi("--say", "!-!Hello there, you.").returncode == 0
    wait_for(lambda: len(recording.sound) > 8000)


def test_another_of_its_modules_may_read_chinese(stand_in):
    log = stand_in(
        "spd-say",
        """case "$*" in
        *list-output-modules) printf 'OUTPUT MODULES\\nespeak-ng\\nflite\\nown\\n' ;;
        *own*voices) printf 'NAME LANGUAGE VARIANT\\nXiao Mei zh-TW none\\n' ;;
        *voices) printf 'NAME LANGUAGE VARIANT\\nkal en none\\n' ;;
        esac""",
    )
    assert pomi("--say", "你好").returncode == 0
    assert "--language zh --output-module own" in " ".join(log.read_text().split())


def test_the_doctor_says_how_to_get_a_voice(piper):
    assert "Piper's English voice is ready." in pomi("--doctor").stdout
    configure(assistant_speak=1, region_lang="zh_TW")
    assert "pomelo-assistant --download voice-zh" in pomi("--doctor").stdout


def test_a_piper_that_is_only_text_is_not_handed_to_the_shell(home):
    install_voice()
    (text := home / "notes").write_text("touch ~/ran\n")
    text.chmod(0o755)
    configure(assistant_piper=text)
    done = pomi("--say", "Hello there", "--output", str(home / "hello.wav"))
    assert done.returncode == 1 and "isn't a program" in done.stderr
    assert not (home / "ran").exists()
