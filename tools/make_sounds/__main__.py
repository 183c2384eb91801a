"""Writes NAME.wav for every sound, as 16-bit mono PCM, and prints what each measures."""

import argparse
import wave
from pathlib import Path

import numpy as np

from tools.make_sounds.effects import CLEAR, EFFECTS
from tools.make_sounds.music import music
from tools.make_sounds.synth import RATE, Wave, loudness

CEILING = 0.8
"""Room for the overshoot of resampling."""


def write(path: Path, sound: Wave, level: float) -> None:
    sound = sound * 10 ** ((level - loudness(sound)) / 20)
    peak = np.abs(sound).max()
    if peak > CEILING:
        raise SystemExit(f"{path.stem} peaks at {peak:.2f}, above {CEILING}; give it a lower level")
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(sound), "NONE", ""))
        file.writeframes(np.round(sound * 32767).astype(np.int16).tobytes())
    print(f"{path.stem:<12} {len(sound) / RATE:>6.2f} s  level {level} dB  peak {peak:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.make_sounds", description=__doc__)
    shipped = Path(__file__).parents[2] / "assets" / "sounds"
    parser.add_argument("folder", nargs="?", type=Path, default=shipped)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, (level, sound) in {"music": (CLEAR - 1, music()), **EFFECTS}.items():
        write(folder / f"{name}.wav", sound, level)


if __name__ == "__main__":
    main()
