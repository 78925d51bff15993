import os
import subprocess

import numpy as np
import pytest
from support.pet import configure
from support.processes import wait_for

from pomelo_assistant.audio import effects
from pomelo_assistant.audio.synthesis import HIGH_DO, RATE, SOL, TIMBRES, TUNES, synthesize

EVERY_SOUND = [(event, timbre) for event in TUNES for timbre in range(len(TIMBRES))]


def strongest_pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


@pytest.mark.parametrize(("event", "timbre"), EVERY_SOUND)
def test_no_sound_clicks_or_clips(event, timbre):
    samples = np.array(synthesize(event, timbre, 100), float)
    assert samples[0] == samples[-1] == 0
    assert 5000 < np.abs(samples).max() < 32767
    power = np.abs(np.fft.rfft(samples)) ** 2
    assert power[len(power) * 7000 * 2 // RATE :].sum() < 1e-5 * power.sum()  # a click is broad


def test_they_all_differ_and_the_volume_is_in_the_waveform():
    assert len({bytes(synthesize(*sound, 50)) for sound in EVERY_SOUND}) == 18
    assert max(synthesize("done", 0, 30)) < max(synthesize("done", 0, 60)) / 2


def test_a_real_sound_server_hears_it_unless_the_user_wants_quiet(start, tmp_path):
    modules = ["-L", "module-native-protocol-unix", "-L", "module-null-sink sink_name=nul"]
    start(
        "pulseaudio",
        "-n",
        "--daemonize=no",
        "--exit-idle-time=-1",
        *modules,
        stderr=subprocess.DEVNULL,
    )
    wait_for(lambda: subprocess.run(["pactl", "info"], capture_output=True).returncode == 0)
    recording = tmp_path / "heard.raw"
    options = f"-d nul.monitor --latency-msec=20 --rate={RATE} --channels=1 --format=s16le"
    with recording.open("wb") as file:
        start("parec", *options.split(), stdout=file)
    wait_for(lambda: recording.stat().st_size)

    def heard():
        return np.fromfile(recording, "<i2")

    configure(notify_dnd=1)
    assert effects.play("error") is None
    configure(notify_dnd=0)
    assert os.waitpid(effects.play("summon"), 0)[1] == 0
    wait_for(lambda: np.count_nonzero(heard()) > 3000)
    assert min(abs(strongest_pitch(heard()) - note) for note in (SOL, HIGH_DO)) < 15


def test_gnomes_do_not_disturb_counts_too(monkeypatch):
    for name, value in {
        "XDG_CURRENT_DESKTOP": "GNOME",
        "XDG_DATA_DIRS": "/usr/share",
        "GSETTINGS_BACKEND": "keyfile",
    }.items():
        monkeypatch.setenv(name, value)
    os.waitpid(effects.play("done"), 0)
    subprocess.run(
        ["gsettings", "set", "org.gnome.desktop.notifications", "show-banners", "false"], check=True
    )
    assert effects.play("done") is None
