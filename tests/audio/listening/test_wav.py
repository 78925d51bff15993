import io
import struct
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant.audio.listening import RATE, wav
from pomelo_assistant.failure import Failure


def tone(rate, seconds=1.25, pitch=440):
    return 0.5 * np.sin(2 * np.pi * pitch * np.arange(round(rate * seconds)) / rate)


def coded(samples, coding):
    if coding[0] == "f":
        return samples.astype(f"<{coding}").tobytes()
    if coding == "i1":
        return (samples * 128 + 128).round().astype("u1").tobytes()
    wide = (samples * 2**31).astype("<i4").view("u1").reshape(-1, 4)
    return wide[:, -int(coding[1]) :].tobytes()


def chunk(name, content, size=None):
    size = len(content) if size is None else size
    return name + struct.pack("<I", size) + content + b"\0" * (len(content) % 2)


def file_of(samples, rate=RATE, coding="i2", channels=1, extensible=False, size=None, tag=None):
    width, tag = int(coding[1]), tag or (3 if coding[0] == "f" else 1)
    block = width * channels
    form = struct.pack("<HIIHH", channels, rate, rate * block, block, width * 8)
    if extensible:
        form = b"\xfe\xff" + form + struct.pack("<HHIH14x", 22, width * 8, 0, tag)
    else:
        form = struct.pack("<H", tag) + form
    data = chunk(b"data", coded(np.repeat(samples, channels), coding), size)
    return chunk(b"RIFF", b"WAVE" + chunk(b"JUNK", b"odd") + chunk(b"fmt ", form) + data)


def read(content):
    return np.frombuffer(wav.read(io.BytesIO(content)), "<f4")


def assert_is_the_tone(samples, seconds=1.25):
    assert len(samples) == pytest.approx(RATE * seconds, abs=2)
    inner = slice(400, round(RATE * seconds) - 400)
    assert abs(samples[inner] - tone(RATE, seconds)[inner]).max() < 0.01


@pytest.mark.parametrize("extensible", [False, True])
@pytest.mark.parametrize("coding", ["i1", "i2", "i3", "i4", "f4", "f8"])
def test_every_coding_gives_the_same_sound(coding, extensible):
    assert_is_the_tone(read(file_of(tone(44100), 44100, coding, 2, extensible)))


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (11025, 2), (16000, 6), (96000, 1)])
def test_a_long_recording_has_no_seams(rate, channels):
    assert_is_the_tone(read(file_of(tone(rate, 17.3), rate, channels=channels)), 17.3)


def test_what_is_too_high_to_keep_is_not_folded_down():
    assert abs(read(file_of(tone(48000, 2, pitch=12000), 48000))).max() < 0.01


@pytest.mark.parametrize("size", [0, 0x7FFFFFFF, 0xFFFFFFFF])
def test_a_recorder_that_never_wrote_the_size(size):
    assert_is_the_tone(read(file_of(tone(RATE), size=size)[:-1]))


def test_what_follows_the_sound_is_not_sound():
    assert_is_the_tone(read(file_of(tone(RATE)) + chunk(b"LIST", b"\x7f" * 5000)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "isn't a WAV"),
        (b"ID3" + bytes(99), "isn't a WAV"),
        (file_of(tone(RATE))[:40], "damaged"),
        (file_of(tone(RATE), rate=1), "damaged"),
        (file_of(tone(RATE), channels=0), "damaged"),
        (file_of(tone(RATE), tag=0x55), "compressed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(content, cause):
    with pytest.raises(Failure, match=cause):
        read(content)


def test_the_limits(monkeypatch):
    long = file_of(np.zeros(4000), 4000, "i1", size=0) + bytes(4000 * 60 * wav.LONGEST)
    with pytest.raises(Failure, match="longer than 30 minutes"):
        read(long)
    monkeypatch.setattr(wav, "LARGEST", 1)
    with pytest.raises(Failure, match="larger than 1 MB"):
        read(long)


@given(st.dictionaries(st.integers(0, 90), st.integers(0, 255)), st.integers(0, 400))
def test_damage_gives_sound_or_a_message(changes, length):
    content = bytearray(file_of(tone(8000, 0.01), 8000, "f4"))
    for at, byte in changes.items():
        content[at] = byte
    with suppress(Failure):
        assert np.isfinite(read(content[:length])).all()
