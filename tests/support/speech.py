"""Fixtures for speech: a real Piper with a real voice, and a real sound server with a null sink."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs
import pytest

from pomelo_assistant.audio import engine_programs, players
from pomelo_assistant.downloads import pins, store
from support.pet import configure
from support.processes import wait_for

# Looked up on import, before any test has a home of its own.
CACHE = platformdirs.user_cache_path() / "pomelo-assistant-tests/voice"
PIPER = CACHE / "venv/bin/piper"
VOICE = CACHE / "voices/en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
SINK = "nul"
RECORDING_RATE = 16000
LONG = "All we know is how we roam along a long and lonely road with no one near us now. " * 5


def need(*paths):
    if not all(path.exists() for path in paths):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs the engines and models that tools/setup-voice gets")


def words(text):
    """To compare what was recognised with what was written."""
    return " ".join(re.findall(r"[\w%']+", text.lower()))


def descendants(process):
    """Their command lines, by process id."""
    found = {}
    with suppress(OSError):  # any of them may end meanwhile
        for listing in Path(f"/proc/{process}/task").glob("*/children"):
            with suppress(OSError):
                for child in map(int, listing.read_text().split()):
                    found |= {child: _command_line(child), **descendants(child)}
    return found


def is_running(process):
    return bool(_command_line(process))


def _command_line(process):
    with suppress(OSError):
        return Path(f"/proc/{process}/cmdline").read_text().replace("\0", " ").strip()
    return ""


def install_voice(name="voice-en"):
    """Puts the English voice where the download of `name` would be."""
    part = pins.parts()[name]
    entry = store.folder(part) / part.entry
    entry.parent.mkdir(parents=True)
    for suffix in ("", ".json"):
        Path(f"{entry}{suffix}").symlink_to(f"{VOICE}{suffix}")
    return entry


def piper_wav(text, path):
    """A sentence as a 22050 Hz WAV file, straight from Piper, and the same every time."""
    steady = ("--noise_scale", "0", "--noise_w", "0")
    command = (PIPER, "--model", VOICE, "--output_file", path, *steady)
    options = {"capture_output": True, "env": engine_programs.environment(), "timeout": 120}
    subprocess.run(command, input=text.encode(), check=True, **options)
    return path


@pytest.fixture
def piper(home):
    """Pomi has Piper and its English voice. `assistant.speak` is left as it is."""
    need(PIPER, VOICE)
    configure(assistant_piper=PIPER)
    install_voice()
    return PIPER


class Recording:
    """All that has gone to the null sink since this began, as 16 kHz mono."""

    def __init__(self, start, path):
        self.path = path
        options = f"--latency-msec=10 --rate={RECORDING_RATE} --channels=1 --format=s16le"
        with path.open("wb") as file:
            start("parec", "-d", f"{SINK}.monitor", *options.split(), stdout=file)
        wait_for(lambda: path.stat().st_size)

    @property
    def samples(self):
        return np.fromfile(self.path, "<i2", self.path.stat().st_size // 2)

    @property
    def seconds(self):
        return self.path.stat().st_size / 2 / RECORDING_RATE

    @property
    def sound(self):
        """From the first audible sample to the last."""
        return self.samples[slice(*self._audible())]

    @property
    def silent_for(self):
        """Seconds since the last audible sample."""
        return self.seconds - self._audible()[1] / RECORDING_RATE

    def save(self, path):
        padded = np.pad(self.sound, RECORDING_RATE // 4)
        path.write_bytes(players.as_wav(padded.tobytes(), RECORDING_RATE))
        return path

    def _audible(self):
        (loud,) = np.nonzero(np.abs(self.samples.astype(int)) > 50)
        return (loud[0], loud[-1] + 1) if len(loud) else (0, 0)


class SoundServer:
    """What is played goes to the null sink, whose monitor is the default microphone."""

    def __init__(self, start, folder):
        self._start, self._folder = start, folder
        # With no rewinds, the monitor hears just what a loudspeaker would.
        sink = f"module-null-sink sink_name={SINK} norewinds=1"
        options = ("-n", "--daemonize=no", "--exit-idle-time=-1")
        modules = ("-L", "module-native-protocol-unix", "-L", sink)
        self.process = start("pulseaudio", *options, *modules, stderr=subprocess.DEVNULL)
        wait_for(lambda: subprocess.run(["pactl", "info"], capture_output=True).returncode == 0)

    def record(self):
        return Recording(self._start, self._folder / f"{os.urandom(4).hex()}.raw")

    def play(self, path):
        """Returns once the file has been played."""
        subprocess.run(["paplay", "--latency-msec=50", path], check=True, timeout=120)


@pytest.fixture
def null_sink(start, tmp_path):
    return SoundServer(start, tmp_path)
