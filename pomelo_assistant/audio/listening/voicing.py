"""A speech detector that needs no model: speech stands out from the room, and has a pitch."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from pomelo_assistant.audio.listening import FRAME, RATE, SECOND

SAMPLES = FRAME // 4
WINDOW = np.hanning(SAMPLES)
FREQUENCIES = np.fft.rfftfreq(2 * SAMPLES, 1 / RATE)
BANDS = ((FREQUENCIES > 150) & (FREQUENCIES < 3500), FREQUENCIES >= 3500)  # vowels, and hisses
PERIODS = slice(RATE // 400, RATE // 80)  # of voices, in samples
WINDOW_LIKENESS = np.correlate(WINDOW, WINDOW, "full")[SAMPLES - 1 :][PERIODS] / (WINDOW @ WINDOW)

ROOM_FRAMES = 2 * SECOND // FRAME  # even steady talk has a quiet moment in this long
ABOVE_THE_ROOM = 3  # times its power
FAINTEST = 1e-7  # power: 70 dB below full scale
PITCHED = 0.55  # how like itself a voice is, one period on
SYLLABLE = SECOND // 2 // FRAME  # for this long after a voice, a sound needs no pitch


class Voicing:
    def __init__(self) -> None:
        self._room: deque[NDArray[np.float64]] = deque(maxlen=ROOM_FRAMES)
        self._was_voiced = False
        self._since_voice = SYLLABLE

    def is_speech(self, frame: bytes) -> bool:
        spectrum = abs(np.fft.rfft(np.frombuffer(frame, "<f4") * WINDOW, 2 * SAMPLES)) ** 2
        likeness = np.fft.irfft(spectrum * BANDS) / (WINDOW @ WINDOW)  # each one's autocorrelation
        power = likeness[:, 0].copy()
        self._room.append(power)
        room = np.sort(list(self._room), axis=0)[len(self._room) // 8]
        loud = power > np.maximum(room * ABOVE_THE_ROOM, FAINTEST)
        voiced = loud[0] and (likeness[0, PERIODS] / WINDOW_LIKENESS).max() > power[0] * PITCHED
        sustained, self._was_voiced = voiced and self._was_voiced, voiced  # one frame is a click
        self._since_voice = 0 if sustained else self._since_voice + 1
        return bool(loud.any() and self._since_voice < SYLLABLE)

    def close(self) -> None:
        """It keeps no sound."""
