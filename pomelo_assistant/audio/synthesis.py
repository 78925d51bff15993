"""Six little tunes in three timbres, made as they are needed: there are no sound files."""

import math
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pomelo_assistant.audio import players

RATE = 22050
LOUDEST = 0.5 * 32767
FADE = 0.006  # seconds at each end of a note, or it would click
DO, MI, SOL, HIGH_DO = 523.25, 659.26, 783.99, 1046.5


class Note(NamedTuple):
    pitch: float
    seconds: float
    slide: float = 1.0  # what the pitch has been multiplied by at the end


class Timbre(NamedTuple):
    partials: tuple[tuple[float, float], ...]  # (multiple of the pitch, loudness)
    level: Callable[[float], float]  # through the note, from 0 to 1
    slide: float = 1.0
    ring: float = 0.0  # seconds that the last note is left to die away


TUNES = {
    "summon": (Note(SOL, 0.07), Note(HIGH_DO, 0.1)),
    "done": (Note(DO, 0.08), Note(MI, 0.08), Note(SOL, 0.14)),
    "error": (Note(392.0, 0.14, 0.94), Note(311.13, 0.22, 0.88)),
    "lift": (Note(440.0, 0.16, 2.4),),
    "drop": (Note(520.0, 0.1, 0.45),),
    "rest": (Note(SOL, 0.08), Note(MI, 0.08), Note(DO, 0.14)),
}
TIMBRES = (
    Timbre(((1, 0.6), (3, 0.12), (5, 0.04)), lambda t: 1 - 0.35 * t),  # beeps
    Timbre(((1, 0.72), (2.76, 0.2), (5.4, 0.06)), lambda t: math.exp(-3.5 * t), ring=0.25),  # bells
    Timbre(((1, 1.0),), lambda t: 1 - t * t, slide=1.3),  # bubbles
)


@lru_cache(maxsize=len(TUNES))
def synthesize(event: str, timbre_number: int, volume: int) -> "array[int]":
    timbre = TIMBRES[timbre_number]
    gain = LOUDEST * players.gain(volume)
    *first, last = TUNES[event]
    samples = array("h")
    for note in (*first, last._replace(seconds=last.seconds + timbre.ring)):
        count, angle = round(note.seconds * RATE), 0.0
        step, glide = math.tau * note.pitch / RATE, (note.slide * timbre.slide) ** (1 / count)
        for n in range(count):
            fade = min(1, min(n, count - 1 - n) / (FADE * RATE))
            wave = sum(loudness * math.sin(angle * times) for times, loudness in timbre.partials)
            samples.append(round(gain * fade * timbre.level(n / count) * wave))
            angle, step = angle + step, step * glide
    return samples
