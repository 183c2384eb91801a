"""Plays a score: each part is performed, brought to its level, and mixed in one hall."""

import zlib
from functools import cache

import numpy as np

from tools.make_sounds.band import INSTRUMENTS, RATE, ages, drums, noise
from tools.make_sounds.score import Score, notes
from tools.make_sounds.synth import Wave

CEILING = 0.55
"""The music leaves the rest of the scale to the effects."""
_BLOCK = 16_384


def render(score: Score) -> Wave:
    """Return the left and the right channel. Both start and end in silence."""
    dry, send = np.zeros((2, 2, round(score.seconds(score.bars) * RATE)), np.float32)
    delay = round(0.75 * 60 / score.tempo * RATE)
    for name, part in score.parts.items():
        track = _perform(score, name, dry.shape[1])
        track *= 10 ** ((part.level - loudness(track)) / 20)
        if part.echo:
            source = track.mean(axis=0)
            for n in range(1, 5):
                track[n % 2, n * delay :] += part.echo * 0.55 ** (n - 1) * source[: -n * delay]
        dry += track
        send += part.reverb * track
    mix = dry + _reverberate(send.mean(axis=0), score.hall)
    mix *= 10 ** ((score.level - loudness(mix)) / 20)
    mix[:, -RATE // 2 :] *= np.linspace(1, 0, RATE // 2)
    return _limit(mix)


def loudness(stereo: Wave) -> float:
    """Return the level in dB while there is sound, with bass discounted as the ear discounts it."""
    blocks = stereo[:, : stereo.shape[1] // _BLOCK * _BLOCK].reshape(2, -1, _BLOCK)
    f = np.fft.rfftfreq(_BLOCK, 1 / RATE)
    weights = (f**2 / (f**2 + 100**2) * (1 + 1.5 * f**2 / (f**2 + 1700**2))).astype(np.float32)
    power = (np.abs(np.fft.rfft(blocks)) ** 2 @ weights).mean(axis=0) * 2 / _BLOCK**2
    return float(10 * np.log10(power[power > power.max() / 100].mean()))


def _perform(score: Score, name: str, length: int) -> Wave:
    part, track = score.parts[name], np.zeros((2, length), np.float32)
    # numpy promises the numbers of RandomState, and not those of its newer generators.
    random = np.random.RandomState(zlib.crc32(name.encode()))

    @cache
    def played(sound: int | str, held: float) -> Wave:
        if isinstance(sound, str):
            wave, pan = drums()[sound]
        else:
            wave, pan = INSTRUMENTS[part.instrument](440 * 2 ** ((sound - 69) / 12), held), part.pan
        return (np.sqrt([[1 - pan], [1 + pan]]) * wave).astype(np.float32)

    for note in notes(score, name):
        start, end = score.seconds(note.start), score.seconds(note.start + note.bars)
        wave = played(note.sound, round((end - start) * part.length, 2))
        # A player leans on the beat, and is never exactly even or exactly on time.
        within = round(note.start * score.beats % 1, 3)
        force = {0: 1, 0.5: 0.88}.get(within, 0.76) * random.uniform(0.9, 1.05)
        at = round((start + random.uniform(0, 0.004)) * RATE)
        track[:, at : at + wave.shape[1]] += force * wave[:, : length - at]
    return track


def _reverberate(sound: Wave, seconds: float) -> Wave:
    """The hall answers with noise that dies away, the treble first, and differs for each ear."""
    age, size, sides = ages(seconds), 1 << 19, []
    step = size - len(age)
    for seed in (1, 2):
        answer = noise(len(age), 250, 2500, seed) * np.exp(-6.9 * age / seconds)
        answer += 0.6 * noise(len(age), 2500, 7000, seed + 2) * np.exp(-14 * age / seconds)
        answer *= np.clip((age - 0.015) / 0.02, 0, 1)
        spectrum = np.fft.rfft(answer / np.linalg.norm(answer), size).astype(np.complex64)
        wet = np.zeros(len(sound) + size, np.float32)
        for at in range(0, len(sound), step):
            wet[at : at + size] += np.fft.irfft(np.fft.rfft(sound[at : at + step], size) * spectrum)
        sides.append(wet[: len(sound)])
    return np.array(sides)


def _limit(mix: Wave) -> Wave:
    """Turn the volume down smoothly around each peak that would pass the ceiling."""
    step = RATE // 200
    starts = np.arange(0, mix.shape[1], step)
    peaks = np.maximum.reduceat(np.abs(mix).max(axis=0), starts)
    wanted = np.pad(CEILING / np.maximum(peaks, CEILING), 6, constant_values=1)
    held = np.lib.stride_tricks.sliding_window_view(wanted, 9).min(axis=1)
    gain = np.convolve(held, np.full(5, 0.2), "valid")
    return np.asarray(mix * np.interp(np.arange(mix.shape[1]), starts, gain).astype(np.float32))
