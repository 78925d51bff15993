"""`--transcribe`, on the real sherpa-onnx and whisper.cpp."""

import ctypes
import subprocess

import numpy as np
import pytest
from support.listening import SHERPA, SHERPA_PROGRAM, samples_of, save, spoken
from support.pet import configure
from support.processes import pomi
from support.services import install, output

from pomelo_assistant.audio.listening import RATE, parts
from pomelo_assistant.audio.listening import sherpa as binding
from pomelo_assistant.downloads import store

COMMAND = "Set the volume to thirty percent."


def transcribe(path):
    done = pomi("--transcribe", path)
    assert "Traceback" not in done.stderr and done.returncode == bool(done.stderr)
    return done.stdout.lower() or done.stderr


@pytest.fixture
def fake_whisper(stand_in, home):
    def fake_whisper(script):
        stand_in("whisper-cli", f"cat >/dev/null; {script}")
        (home / "model.bin").touch()
        configure(assistant_whisper_model="~/model.bin")

    return fake_whisper


def test_sherpa_gives_a_line_for_each_sentence(sherpa, tmp_path):
    sounds = (samples_of(COMMAND), np.zeros(40 * RATE), samples_of("Turn off Bluetooth."))
    first, second = transcribe(save(np.concatenate(sounds), tmp_path / "-a b.wav")).splitlines()
    assert "set the volume to 30" in first and "turn off bluetooth" in second


def test_whisper_imagines_nothing_in_noise(whisper, tmp_path):
    noise = np.pad(np.random.default_rng(0).normal(0, 0.05, 5 * RATE), RATE)
    assert "no words" in transcribe(save(noise, tmp_path / "noise.wav"))


def test_whisper_names_what_is_wrong(whisper, home):
    configure(assistant_spoken_language="klingon")
    assert "unknown language 'klingon'" in transcribe(spoken(COMMAND))
    (home / "bad.bin").write_text("no model")
    configure(assistant_spoken_language="", assistant_whisper_model=home / "bad.bin")
    assert "whisper.cpp failed: failed to initialize" in transcribe(spoken(COMMAND))


def test_chinese_is_made_traditional_and_repaired(fake_whisper):
    install("terminal", "true", "Name[zh_TW]=終端機", "Categories=TerminalEmulator;")
    fake_whisper("echo 打开中端鸡。")
    configure(region_lang="zh_TW.UTF-8")
    assert transcribe(spoken(COMMAND)) == "打開終端機。\n"


def test_an_engine_that_dies_or_is_absent(fake_whisper):
    assert "--download sherpa-onnx sensevoice" in transcribe(spoken(COMMAND))
    assert "No such file" in transcribe("absent.wav")
    fake_whisper("kill -SEGV $$")
    assert "whisper.cpp failed: killed by signal 11" in transcribe(spoken(COMMAND))
    configure(assistant_whisper="/absent")
    assert "assistant.whisper to" in transcribe(spoken(COMMAND))


def test_a_damaged_model_or_an_unknown_language(sherpa):
    model = store.installed("sensevoice")
    model.unlink()
    model.write_text("no model")
    assert "failed: " in transcribe(spoken(COMMAND))
    configure(assistant_spoken_language="de")
    assert "set up whisper.cpp" in transcribe(spoken(COMMAND))


def test_the_users_own_sherpa_is_found_from_any_of_its_files(sherpa, home):
    library = home / "sherpa/lib" / parts.LIBRARY
    program = home / "sherpa/bin/sherpa-onnx-offline"
    for path in (library, program):
        path.parent.mkdir(parents=True)
        path.touch()
    for given in (library, program, "~/sherpa"):
        configure(assistant_sherpa=given)
        assert parts.sherpa_library().samefile(library)
    assert "sherpa-onnx failed" in transcribe(spoken(COMMAND))
    configure(assistant_sherpa="~nobody-here/sherpa")
    assert "assistant.sherpa is" in transcribe(spoken(COMMAND))


def test_a_script_around_sherpas_program_needs_only_the_model(sherpa, stand_in, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    for name in ("sherpa-onnx", "silero-vad"):
        store.installed(name).unlink()
    script = f'[ "$ORT_DISABLE_TELEMETRY" = 1 ] && exec {SHERPA_PROGRAM} "$@"'
    stand_in("my-sherpa", script)
    configure(assistant_sherpa="my-sherpa")
    assert parts.missing() == [] and "volume to 30" in transcribe(spoken(COMMAND))
    configure(assistant_wake_word=1)
    assert parts.missing() == ["sherpa-onnx"]
    stand_in("my-sherpa", "echo 'No such model' >&2; exit 1")
    assert "sherpa-onnx failed: No such model" in transcribe(spoken(COMMAND))


def test_a_link_to_the_program_leads_to_its_library(sherpa, home):
    (home / "link").symlink_to(SHERPA_PROGRAM)
    configure(assistant_sherpa="~/link")
    assert not parts.uses_sherpa_program()


IN_THE_HEADER = {
    "OfflineRecognizerConfig": (
        binding.RECOGNISER,
        "model_config.tokens model_config.num_threads model_config.sense_voice.model"
        " model_config.sense_voice.language model_config.sense_voice.use_itn",
    ),
    "VadModelConfig": (
        binding.DETECTOR,
        "silero_vad.model silero_vad.min_silence_duration silero_vad.min_speech_duration",
    ),
    "KeywordSpotterConfig": (
        binding.SPOTTER,
        "model_config.transducer.encoder model_config.transducer.decoder model_config.tokens"
        " model_config.transducer.joiner keywords_buf keywords_buf_size",
    ),
}


def test_our_structures_are_laid_out_as_in_sherpas_header(sherpa, tmp_path):
    lines, ours = [], []
    for name, (fields, members) in IN_THE_HEADER.items():
        structure = type("Ours", (ctypes.Structure,), {"_fields_": list(fields.items())})
        for member in members.split():
            lines.append(f'printf("%zu ", offsetof(SherpaOnnx{name}, {member}));')
            ours.append(str(getattr(structure, member.rpartition(".")[2]).offset))
    headers = ("stddef.h", "stdio.h", "sherpa-onnx/c-api/c-api.h")
    source = (
        "".join(f"#include <{name}>\n" for name in headers) + f"int main() {{{''.join(lines)}}}"
    )
    command = ("gcc", "-I", SHERPA / "include", "-x", "c", "-", "-o", tmp_path / "offsets")
    subprocess.run(command, input=source, text=True, check=True)
    assert output(tmp_path / "offsets").split() == ours
