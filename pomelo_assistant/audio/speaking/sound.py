"""A phrase's sound, and the settings that shape it."""

import wave
from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pomelo_assistant import settings
from pomelo_assistant.audio import players
from pomelo_assistant.audio.own_voice import MOUTH_SECONDS

PITCHES = (1.18, 1.0, 0.87)
LENGTHS = (1.25, 1.0, 0.8)
SILENT = 200  # of 32767
MARGIN, PAUSE = 0.02, 0.15  # seconds before a phrase, and after it
MOUTH_OPENS = (0.15, 0.55)  # halfway and wide, as shares of the phrase's loud moments


class Manner(NamedTuple):
    """Piper has no pitch, so a high voice is made too slowly and then played too fast."""

    pitch: float
    length: float

    @classmethod
    def chosen(cls) -> "Manner":
        return cls(PITCHES[settings.VOICE.get()], LENGTHS[settings.RATE.get()])

    @property
    def stretch(self) -> float:
        return self.pitch * self.length


class Sound(NamedTuple):
    samples: NDArray[np.int16]
    rate: int

    @classmethod
    def of(cls, wav: bytes, manner: Manner) -> "Sound":
        """From an engine's file. Each pads a phrase in its own way, so that is done afresh."""
        with wave.open(BytesIO(wav)) as file:
            rate = round(file.getframerate() * manner.pitch)
            samples = np.frombuffer(file.readframes(len(wav)), np.int16)
        audible = np.flatnonzero((samples > SILENT) | (samples < -SILENT))
        if len(audible):
            margin = round(MARGIN * rate)
            samples = samples[max(audible[0] - margin, 0) : audible[-1] + margin]
        return cls(np.pad(samples, (0, round(PAUSE * manner.length * rate))), rate)

    def wav(self) -> bytes:
        samples = self.samples * players.gain(settings.VOLUME.get())
        return players.as_wav(samples.astype(np.int16).tobytes(), self.rate)

    def mouth(self) -> str:
        """A digit for each moment: 0 is shut, 1 half open and 2 wide."""
        step = round(MOUTH_SECONDS * self.rate)
        moments = np.pad(self.samples, (0, -len(self.samples) % step)).reshape(-1, step)
        loudness = moments.std(axis=1)
        loud = max(float(np.percentile(loudness, 90)), SILENT)
        return "".join(map(str, np.digitize(loudness / loud, MOUTH_OPENS)))
