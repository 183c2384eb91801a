"""The instruments and drums of the music. Unlike the effects, they play at the rate of a CD."""

from collections.abc import Callable
from functools import cache

import numpy as np

from tools.make_sounds.synth import Wave

RATE = 44_100
_TABLE = 4096
_HIGHEST = 15_000


def ages(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def sine(pitch: float, age: Wave) -> Wave:
    return np.sin(2 * np.pi * pitch * age)


def saw(pitch: float, age: Wave, cutoff: float, even: float = 1) -> Wave:
    """A sawtooth through a low-pass filter. With no `even` harmonics it is a square wave."""
    n = np.arange(1, int(_HIGHEST / pitch) + 1)
    strengths = np.where(n % 2, 1, even) / n / np.hypot(1, (n * pitch / cutoff) ** 2)
    cycle = np.fft.irfft(np.append(0, -0.5j * _TABLE * strengths), _TABLE)
    return np.asarray(cycle[(pitch * _TABLE * age).astype(int) % _TABLE])


def swept(pitch: float, age: Wave, start: float, end: float, speed: float, even: float = 1) -> Wave:
    """A sawtooth whose filter closes from `start` to `end`."""
    share = np.exp(-speed * age)
    return share * saw(pitch, age, start, even) + (1 - share) * saw(pitch, age, end, even)


def vibrato(age: Wave, depth: float) -> Wave:
    """Time that wavers once a note has settled, and so bends any pitch that is played by it."""
    return age + depth / (2 * np.pi * 5.3) * np.clip((age - 0.18) / 0.35, 0, 1) * sine(5.3, age)


def gate(age: Wave, held: float, attack: float) -> Wave:
    """An envelope that rises, holds, and dies away in the time that is left."""
    release = np.clip((age[-1] - age) / (age[-1] - held), 0, 1)
    return np.asarray(np.minimum(1, age / attack) * release**2)


def struck(pitch: float, age: Wave, *partials: tuple[float, float, float]) -> Wave:
    """Sines, each with its ratio to the pitch, its strength and its rate of decay."""
    wave = np.zeros(len(age))
    for ratio, strength, decay in partials:
        if ratio * pitch < _HIGHEST:
            heard = age[: round(9 / decay * RATE)]
            wave[: len(heard)] += strength * sine(ratio * pitch, heard) * np.exp(-decay * heard)
    return wave


def noise(count: int, low: float, high: float, seed: int = 0) -> Wave:
    white = np.random.RandomState(count + seed).standard_normal(count)
    f = np.fft.rfftfreq(count, 1 / RATE) + 1e-9
    wave = np.fft.irfft(np.fft.rfft(white) / (1 + (low / f) ** 4) / (1 + (f / high) ** 4), count)
    return np.asarray(wave / (3 * wave.std()))


def brass(pitch: float, held: float) -> Wave:
    age = ages(held + 0.12)
    bent = vibrato(age, 0.006)
    pair = swept(pitch, bent, 3800, 1900, 5) + 0.45 * swept(pitch * 1.004, bent, 3000, 1500, 5)
    return pair * (0.75 + 0.25 * np.exp(-6 * age)) * gate(age, held, 0.014)


def reed(pitch: float, held: float) -> Wave:
    age = ages(held + 0.09)
    wave = swept(pitch, vibrato(age, 0.007), 4200, 1900, 7, even=0.25)
    return wave * (0.65 + 0.35 * np.exp(-5 * age)) * gate(age, held, 0.006)


def flute(pitch: float, held: float) -> Wave:
    age = ages(held + 0.14)
    breath = np.resize(noise(RATE, 1200, 4500), len(age)) * (0.02 + 0.1 * np.exp(-25 * age))
    wave = saw(pitch, vibrato(age, 0.005), 1.4 * pitch, even=0.7) + breath
    return wave * np.exp(-0.25 * age) * gate(age, held, 0.04)


def electric_piano(pitch: float, held: float) -> Wave:
    age = ages(held + 0.2)
    bark = (0.35 + 1.3 * np.exp(-4 * age)) * sine(pitch, age)
    wave = np.sin(2 * np.pi * pitch * age + bark) + struck(pitch, age, (7, 0.09, 22))
    return wave * np.exp(-1.1 * age) * (1 + 0.1 * sine(4.2, age)) * gate(age, held, 0.003)


def piano(pitch: float, held: float) -> Wave:
    """It is soft, with its pedal half down. Its stiff strings have slightly sharp overtones."""
    age = ages(held + 0.9)
    decay = 0.9 * (pitch / 260) ** 0.5
    partials = [
        (n * (1 + 0.0002 * n * n), 1 / n / np.hypot(1, n * pitch / 1300), decay * (0.5 + 0.6 * n))
        for n in range(1, 10)
    ]
    wave = struck(pitch, age, *partials, (1.0015, 0.3, decay / 2))
    return wave * gate(age, held, 0.005)


def marimba(pitch: float, held: float) -> Wave:
    age = ages(0.7)
    return struck(pitch, age, (1, 1, 6), (4, 0.35, 20), (9.9, 0.1, 55)) * gate(age, 0.5, 0.001)


def celesta(pitch: float, held: float) -> Wave:
    age = ages(1.8)
    wave = struck(pitch, age, (1, 1, 2.2), (2, 0.25, 3.5), (4, 0.14, 7), (6.3, 0.04, 16))
    return wave * gate(age, 1.2, 0.002)


def pluck(pitch: float, held: float) -> Wave:
    age = ages(held + 0.22)
    wave = swept(pitch, age, 5000, 1.8 * pitch, 18, even=0.7)
    return wave * np.exp(-5 * age) * gate(age, held, 0.002)


def strings(pitch: float, held: float) -> Wave:
    """These are in stereo: each side has players of its own, a little out of tune."""
    age = ages(held + 0.5)
    middle = saw(pitch, age, 1300)
    sides = [middle + saw(pitch * off, age + off, 1700) for off in (0.9962, 1.0043)]
    return np.array(sides) * gate(age, held, 0.3)


def synth_bass(pitch: float, held: float) -> Wave:
    age = ages(held + 0.03)
    wave = swept(pitch, age, 1500, 330, 13) + 0.25 * sine(pitch, age)
    return wave * (0.7 + 0.3 * np.exp(-8 * age)) * gate(age, held, 0.004)


def round_bass(pitch: float, held: float) -> Wave:
    age = ages(held + 0.07)
    return swept(pitch, age, 700, 260, 8) * np.exp(-1.1 * age) * gate(age, held, 0.007)


INSTRUMENTS: dict[str, Callable[[float, float], Wave]] = {
    each.__name__: each
    for each in (
        *(brass, reed, flute, electric_piano, piano, marimba, celesta, pluck, strings),
        *(synth_bass, round_bass),
    )
}
"""Each plays a pitch, in hertz, that is held for so many seconds."""


def skin(start: float, end: float, seconds: float) -> Wave:
    age = ages(seconds)
    pitch = end + (start - end) * np.exp(-11 * age / seconds)
    wave = np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * np.exp(-4.5 * age / seconds)
    return np.asarray(wave * gate(age, 0.7 * seconds, 0.001))


def rattle(seconds: float, low: float, high: float, attack: float = 0.001) -> Wave:
    age = ages(seconds)
    wave = noise(len(age), low, high) * np.exp(-5 * age / seconds)
    return wave * gate(age, 0.7 * seconds, attack)


@cache
def drums() -> dict[str, tuple[Wave, float]]:
    """Return each drum by its letter, with its place from left, -1, to right, 1."""
    snare = 0.75 * rattle(0.2, 1100, 8000) + 0.45 * skin(300, 185, 0.2)
    return {
        "k": (skin(190, 50, 0.24) + 0.1 * rattle(0.24, 1500, 4500) * np.exp(-90 * ages(0.24)), 0),
        "s": (snare, 0.05),
        "g": (0.25 * snare * np.exp(-14 * ages(0.2)), 0.05),
        "r": (0.32 * skin(1000, 780, 0.05) + 0.2 * rattle(0.05, 1500, 5000), -0.2),
        "h": (0.26 * rattle(0.06, 7000, 13_000), 0.35),
        "o": (0.2 * rattle(0.3, 6500, 13_000), 0.35),
        "z": (0.2 * rattle(0.11, 4500, 10_000, attack=0.02), -0.4),
        "t": (0.55 * skin(260, 165, 0.25), -0.4),
        "l": (0.6 * skin(180, 110, 0.3), 0.4),
        "c": (0.26 * rattle(2.2, 3800, 11_000), -0.3),
    }
