"""A speech detector that needs no model: speech stands out from the room, and has a pitch."""

from collections import deque

import numpy as np

from pomelo_assistant.audio.listening import FRAME, RATE, SECOND

SAMPLES = FRAME // 4
WINDOW = np.hanning(SAMPLES)
FREQUENCIES = np.fft.rfftfreq(2 * SAMPLES, 1 / RATE)
BAND = (FREQUENCIES > 150) & (FREQUENCIES < 3500)  # above hum and rumble, below hiss
PERIODS = slice(RATE // 400, RATE // 80)  # of voices, in samples
WINDOW_LIKENESS = np.correlate(WINDOW, WINDOW, "full")[SAMPLES - 1 :][PERIODS] / (WINDOW @ WINDOW)

ROOM_FRAMES = 2 * SECOND // FRAME  # even steady talk has a quiet moment in this long
ABOVE_THE_ROOM = 5  # times its power
FAINTEST = 1e-7  # power: 70 dB below full scale
PITCHED = 0.55  # how like itself a voice is, one period on


class Voicing:
    def __init__(self) -> None:
        self._room: deque[float] = deque(maxlen=ROOM_FRAMES)
        self._run = 0

    def is_speech(self, frame: bytes) -> bool:
        spectrum = abs(np.fft.rfft(np.frombuffer(frame, "<f4") * WINDOW, 2 * SAMPLES)) ** 2
        likeness = np.fft.irfft(spectrum * BAND) / (WINDOW @ WINDOW)  # the autocorrelation
        power = likeness[0]
        self._room.append(power)
        room = sorted(self._room)[len(self._room) // 8]
        loud = power > max(room * ABOVE_THE_ROOM, FAINTEST)
        voiced = loud and (likeness[PERIODS] / WINDOW_LIKENESS).max() > power * PITCHED
        self._run = self._run + 1 if voiced else 0
        return self._run >= 2  # one frame is a click

    def close(self) -> None:
        """It keeps no sound."""
