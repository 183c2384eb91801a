"""Writes each effect as WAV and each piece as Ogg Vorbis, and prints what each measures."""

import argparse
import io
import wave
from pathlib import Path

import numpy as np
import soundfile

from tools.make_sounds import band, music, score
from tools.make_sounds.effects import EFFECTS
from tools.make_sounds.synth import RATE, Wave, loudness

CEILING = 0.8
"""Room for the overshoot of resampling."""


def write_effect(path: Path, sound: Wave, level: float) -> None:
    sound = sound * 10 ** ((level - loudness(sound)) / 20)
    peak = np.abs(sound).max()
    if peak > CEILING:
        raise SystemExit(f"{path.stem} peaks at {peak:.2f}, above {CEILING}; give it a lower level")
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(sound), "NONE", ""))
        file.writeframes(np.round(sound * 32767).astype(np.int16).tobytes())
    print(f"{path.stem:<12} {len(sound) / RATE:>6.2f} s  level {level} dB  peak {peak:.2f}")


def write_piece(path: Path, stereo: Wave) -> None:
    encoded, seconds = io.BytesIO(), stereo.shape[1] / band.RATE
    with soundfile.SoundFile(
        encoded, "w", band.RATE, 2, format="OGG", compression_level=0.7
    ) as ogg:
        # The encoder overflows its stack if it is given a whole piece at once.
        for part in np.array_split(stereo.T, round(seconds)):
            ogg.write(part)
    encoded.seek(0)
    # Each encoding has a random serial number, which alone is no reason to replace a file.
    if not (path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(encoded)[0])):
        path.write_bytes(encoded.getvalue())
    level, peak = music.loudness(stereo), np.abs(stereo).max()
    print(f"{path.stem:<12} {seconds:>6.2f} s  level {level:.0f} dB  peak {peak:.2f}")


def main() -> None:
    pieces = {path.stem: path for path in score.SCORES}
    parser = argparse.ArgumentParser("python -m tools.make_sounds", description=__doc__)
    parser.add_argument("--only", choices=["effects", *pieces], help="make these alone")
    parser.add_argument("--assets", type=Path, default=Path(__file__).parents[2] / "assets")
    args = parser.parse_args()
    for folder in ("sounds", "music"):
        (args.assets / folder).mkdir(parents=True, exist_ok=True)
    if args.only in (None, "effects"):
        for name, (level, sound) in EFFECTS.items():
            write_effect(args.assets / "sounds" / f"{name}.wav", sound, level)
    for name, path in pieces.items():
        if args.only in (None, name):
            write_piece(args.assets / "music" / f"{name}.ogg", music.render(score.read(path)))


if __name__ == "__main__":
    main()
