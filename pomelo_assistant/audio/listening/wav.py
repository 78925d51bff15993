"""WAV files. Python's own reader takes no floats, and before 3.12 no extensible format."""

import struct
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pomelo_assistant.audio.listening import RATE
from pomelo_assistant.audio.players import as_wav
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

Samples = NDArray[np.float32]

LARGEST = 512  # MB
LONGEST = 30  # minutes
RATES = range(4000, 384_001)
INTEGER, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE
BYTES_A_SAMPLE = {INTEGER: (1, 2, 3, 4), FLOAT: (4, 8)}
MOST_CHUNKS = 1000
STEP = 8  # seconds converted at a time, with one more on each side to hide the seams


class Format(NamedTuple):
    coding: int
    channels: int
    rate: int
    bytes_a_second: int
    block: int  # bytes for one sample of every channel

    @property
    def width(self) -> int:
        return self.block // self.channels


def read(file: BinaryIO) -> bytes:
    """As the engines take it: see `RATE` and `SECOND`."""
    form, data = _chunks(file)
    second = form.rate * form.block
    if len(data) > LONGEST * 60 * second:
        raise Failure(_("That recording is longer than {minutes} minutes.").format(minutes=LONGEST))
    data, sound = data[: len(data) - len(data) % form.block], bytearray()
    for start in range(0, len(data), STEP * second):
        before = min(start, second)
        samples = _mono(data[start - before : start + (STEP + 1) * second], form)
        sound += _resampled(samples, form.rate)[before // second * RATE :][: STEP * RATE].tobytes()
    return bytes(sound)


def write(sound: bytes) -> bytes:
    return as_wav((np.frombuffer(sound, "<f4").clip(-1, 1) * 32767).astype("<i2").tobytes(), RATE)


def _chunks(file: BinaryIO) -> tuple[Format, memoryview]:
    heading = file.read(12)
    if (heading[:4], heading[8:]) != (b"RIFF", b"WAVE"):
        raise Failure(_("That isn't a WAV file."))
    rest, form = memoryview(file.read(LARGEST << 20)), None
    if file.read(1):
        raise Failure(_("That file is larger than {size} MB.").format(size=LARGEST))
    for _chunk in range(MOST_CHUNKS):
        name, size, rest = bytes(rest[:4]), int.from_bytes(rest[4:8], "little"), rest[8:]
        if name == b"data" and form:
            return form, rest[: size or None]  # a recorder that was cut off leaves the size at 0
        if name == b"fmt " and len(rest[:size]) >= 16:
            form = _format(rest[:size])
        rest = rest[size + size % 2 :]
    raise Failure(_("That WAV file is damaged."))


def _format(chunk: memoryview) -> Format:
    form = Format(*struct.unpack_from("<HHIIH", chunk))
    if form.coding == EXTENSIBLE:
        form = form._replace(coding=int.from_bytes(chunk[24:26], "little"))
    if form.coding not in BYTES_A_SAMPLE:
        raise Failure(_("That WAV file is compressed. I read only plain PCM and floating point."))
    blocks = [width * form.channels for width in BYTES_A_SAMPLE[form.coding]]
    if not form.channels or form.block not in blocks or form.rate not in RATES:
        raise Failure(_("That WAV file is damaged."))
    return form


def _mono(data: memoryview, form: Format) -> Samples:
    if form.coding == FLOAT:
        samples = np.nan_to_num(np.frombuffer(data, f"<f{form.width}")).clip(-1, 1)
    elif form.width == 1:
        samples = np.frombuffer(data, "u1") / 128 - 1
    else:  # as the high bytes of 32-bit numbers
        wide = np.zeros((len(data) // form.width, 4), "u1")
        wide[:, -form.width :] = np.frombuffer(data, "u1").reshape(-1, form.width)
        samples = wide.view("<i4") / 2**31
    return np.asarray(samples.reshape(-1, form.channels).mean(axis=1), "<f4")


def _resampled(samples: Samples, rate: int) -> Samples:
    """By cutting or padding the spectrum of a whole number of seconds."""
    seconds = -(-len(samples) // rate)
    result = np.fft.irfft(np.fft.rfft(samples, seconds * rate), seconds * RATE) * RATE / rate
    return result[: len(samples) * RATE // rate].astype("<f4")
