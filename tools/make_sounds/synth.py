"""Oscillators, envelopes and instruments. A sound is an array of samples from -1 to 1."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 24_000
Wave = NDArray[np.float64]
Instrument = Callable[[float, float], Wave]
"""Plays a pitch, in hertz, for so many seconds."""

SINE = (1.0,)
TRIANGLE = (1.0, 0, -1 / 9, 0, 1 / 25, 0, -1 / 49)
SQUARE = tuple(n % 2 / n for n in range(1, 12))
SAW = tuple(1 / n for n in range(1, 16))
PULSE = tuple(float(np.sin(np.pi * n / 4)) / n for n in range(1, 14))
"""Timbres, as the strength of each harmonic."""


def hertz(note: str) -> float:
    """The pitch of a note such as `A4`, `C#5` or `Bb3`."""
    match = re.fullmatch(r"([A-G])([#b]?)(\d)", note)
    assert match, note
    letter, accidental, octave = match.groups()
    step = "C.D.EF.G.A.B".index(letter) + {"#": 1, "b": -1, "": 0}[accidental]
    return float(440 * 2 ** (int(octave) - 4 + (step - 9) / 12))


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def glide(start: float, end: float, seconds: float) -> Wave:
    """A pitch for each sample, moving evenly to the ear."""
    return start * (end / start) ** (times(seconds) / seconds)


def tone(pitch: Wave, timbre: Sequence[float] = SINE, dulling: float = 0) -> Wave:
    """A sum of harmonics, without those that would alias. Higher ones die by `dulling`."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    age = np.arange(len(pitch)) / RATE
    wave = np.zeros(len(pitch))
    for n, strength in enumerate(timbre, 1):
        if strength and n * pitch.max() < 0.45 * RATE:
            wave += strength * np.sin(n * phase) * np.exp(-dulling * (n - 1) * age)
    return wave


def noise(seconds: float, low: float, high: float) -> Wave:
    """Hiss between two frequencies, with soft edges."""
    count = round(seconds * RATE)
    # numpy promises the numbers of RandomState, and not those of its newer generators.
    white = np.random.RandomState(count).uniform(-1, 1, count)
    f = np.fft.rfftfreq(count, 1 / RATE) + 1e-9
    wave = np.fft.irfft(np.fft.rfft(white) / (1 + (low / f) ** 4) / (1 + (f / high) ** 4), count)
    return np.asarray(wave / (3 * wave.std()))


def shape(wave: Wave, decay: float = 0, attack: float = 0.002, release: float = 0.012) -> Wave:
    """An envelope that starts and ends at silence, so that nothing clicks."""
    age = np.arange(len(wave)) / RATE
    edges = np.minimum(1, age / attack) * np.minimum(1, age[::-1] / release)
    return np.asarray(wave * edges * np.exp(-decay * age))


def mix(*parts: Wave | tuple[float, Wave]) -> Wave:
    """Sounds added up, each from the start or from its own second."""
    placed = [(round(p[0] * RATE), p[1]) if isinstance(p, tuple) else (0, p) for p in parts]
    total = np.zeros(max(at + len(wave) for at, wave in placed))
    for at, wave in placed:
        total[at : at + len(wave)] += wave
    return total


def loudness(wave: Wave) -> float:
    """The level of its loudest tenth of a second, in dB, discounting bass as the ear does."""
    padded = np.pad(wave, RATE // 10)
    f = np.fft.rfftfreq(len(padded), 1 / RATE)
    heard = np.fft.irfft(np.fft.rfft(padded) * f / np.hypot(f, 200), len(padded))
    energy = np.cumsum(heard**2)
    return float(10 * np.log10((energy[RATE // 10 :] - energy[: -RATE // 10]).max() / (RATE // 10)))


def steady(pitch: float, seconds: float) -> Wave:
    return np.full(round(seconds * RATE), pitch)


def bell(pitch: float, seconds: float) -> Wave:
    partials = ((1, 1.0), (2, 0.35), (3, 0.14), (4.2, 0.07))
    return mix(
        *(
            strength * shape(tone(steady(pitch * n, seconds)), 4 * n**0.7 / seconds)
            for n, strength in partials
        )
    )


def wood(pitch: float, seconds: float) -> Wave:
    return shape(tone(steady(pitch, seconds), (1, 0, 0.15, 0.35), 25), 4.5 / seconds)


def pluck(pitch: float, seconds: float) -> Wave:
    return shape(tone(steady(pitch, seconds), SAW, 7), 3.5 / seconds)


def lead(pitch: float, seconds: float) -> Wave:
    age = times(seconds)
    vibrato = 1 + 0.006 * np.clip((age - 0.15) / 0.25, 0, 1) * np.sin(2 * np.pi * 5.5 * age)
    accent = 0.7 + 0.3 * np.exp(-12 * age)
    return shape(tone(pitch * vibrato, PULSE, 0.9) * accent, 0.7, 0.006, 0.04)


def flute(pitch: float, seconds: float) -> Wave:
    age = times(seconds)
    vibrato = 1 + 0.005 * np.clip(age / 0.4, 0, 1) * np.sin(2 * np.pi * 5 * age)
    return shape(tone(pitch * vibrato, (1, 0.22, 0.12, 0.03)), 0.6, 0.03, 0.07)


def bass(pitch: float, seconds: float) -> Wave:
    # Strong overtones carry it on a laptop's speakers.
    return shape(tone(steady(pitch, seconds), (1, 0.6, 0.4, 0.2, 0.14, 0.08), 2.5), 3, 0.004, 0.025)


def pad(pitch: float, seconds: float) -> Wave:
    pair = (tone(steady(pitch * detune, seconds), SAW[:5]) for detune in (0.997, 1.003))
    return shape(mix(*pair), 0.3, 0.25, 0.3) / 2


def thump(start: float, end: float, seconds: float) -> Wave:
    """A drum skin: its pitch falls quickly and then holds."""
    pitch = end + (start - end) * np.exp(-6 * times(seconds) / seconds)
    return shape(tone(pitch, (1, 0.3, 0.1), 20), 4.5 / seconds, 0.001)


def hiss(seconds: float, low: float, high: float) -> Wave:
    return shape(noise(seconds, low, high), 5 / seconds, 0.001, min(0.012, seconds / 3))


def slide(start: float, end: float, seconds: float, timbre: Sequence[float] = TRIANGLE) -> Wave:
    return shape(tone(glide(start, end, seconds), timbre), 2 / seconds, 0.004)


def run(instrument: Instrument, notes: str, gap: float, ring: float, last: float = 0) -> Wave:
    """Notes one after another. Each lasts `ring` seconds, or the final one `last`."""
    names = notes.split()
    lengths = [ring] * (len(names) - 1) + [last or ring]
    return mix(*((i * gap, instrument(hertz(n), lengths[i])) for i, n in enumerate(names)))
