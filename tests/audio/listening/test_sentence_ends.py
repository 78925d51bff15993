"""Where a sentence ends, by each detector, with a real voice in made-up rooms."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from support.listening import samples_of

from pomelo_assistant.audio.listening import FRAME, RATE, SECOND, ear, engines
from pomelo_assistant.audio.listening.sherpa import SenseVoice, Silero
from pomelo_assistant.audio.listening.voicing import Voicing
from pomelo_assistant.audio.synthesis import RATE as CHIME_RATE
from pomelo_assistant.audio.synthesis import synthesize

COMMAND = "Set the volume to thirty percent."
TIME = np.arange(30 * RATE) / RATE


def room(kind, loudness=0.02):
    noise = np.random.default_rng(1).normal(size=len(TIME))
    if kind == "fan":
        spectrum = np.fft.rfft(noise)
        noise = np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 600))
    elif kind == "hum":
        noise = sum(np.sin(2 * np.pi * 120 * n * TIME) / n for n in range(1, 9)) + noise / 20
    elif kind == "typing":
        noise *= np.exp(-(TIME % 0.19) * 200) + 0.02
    return noise * (0 if kind == "quiet" else loudness / noise.std())


loaded_once = cache(SenseVoice)


class OnDemand(ear.Recognition):
    """The frames come at once here, so work begun at each pause would only pile up."""

    def words(self, utterance):
        begin = super().words
        return SimpleNamespace(result=lambda: begin(utterance).result())


@pytest.fixture(params=[Silero, Voicing])
def listen(request, sherpa, monkeypatch):
    """Gives the seconds after which it stopped listening, and the words."""
    monkeypatch.setattr(engines, "recogniser", loaded_once)

    def listen(background, *sounds, recognised=True):
        for start, samples in sounds:
            background[round(start * RATE) :][: len(samples)] += samples
        sound, taken = background.astype("<f4").tobytes(), []

        def frames():
            for at in range(0, len(sound), FRAME):
                taken.append(at)
                yield sound[at : at + FRAME]

        recognition = OnDemand()
        utterance = ear.follow(frames(), request.param().is_speech, recognition)
        words = recognition.words(utterance).result() if recognised and utterance.spoken else ""
        return taken[-1] / SECOND, words.lower()

    return listen


@pytest.mark.parametrize("kind", ["quiet", "fan", "hum", "typing"])
def test_it_ends_soon_after_the_last_word(listen, kind):
    command = samples_of(COMMAND)
    seconds, words = listen(room(kind), (1.5, command))
    assert 0.3 < seconds - 1.5 - len(command) / RATE < 1.1
    assert "volume to 30" in words


@pytest.mark.parametrize("kind", ["quiet", "hiss", "fan", "hum", "typing"])
def test_it_gives_up_after_eight_seconds_of_nothing(listen, kind):
    assert listen(room(kind, 0.05)) == (pytest.approx(8, abs=0.1), "")


def test_a_faint_voice_that_starts_at_once_and_hesitates(listen):
    first, second = (
        samples_of("Remind me in ten minutes") / 30,
        samples_of("to call my mother.") / 30,
    )
    _seconds, words = listen(room("fan", 2e-4), (0, first), (len(first) / RATE + 0.25, second))
    assert "remind me" in words and "mother" in words


def test_our_own_chime_does_not_end_it(listen):
    chime = np.frombuffer(synthesize("summon", 0, 100), "<i2") / 32768
    chime = np.interp(np.arange(0, len(chime), CHIME_RATE / RATE), range(len(chime)), chime)
    assert "volume to 30" in listen(room("quiet"), (0.3, chime), (3, samples_of(COMMAND)))[1]


def test_endless_talk_is_cut_at_twenty_seconds(listen):
    talk = np.resize(samples_of(COMMAND)[: -RATE // 4], len(TIME))
    assert listen(room("quiet"), (0, talk), recognised=False)[0] == pytest.approx(20, abs=0.1)
