"""An original tune in D minor: 32 bars, as verse, answer, bridge and a fuller answer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tools.make_sounds import synth
from tools.make_sounds.synth import RATE, Instrument, Wave, hertz, hiss, mix, thump

EIGHTH = 0.2
BAR = 8 * EIGHTH

CHORDS = {
    "Dm": "D2 D4 F4 A4",
    "Bb": "Bb1 D4 F4 Bb4",
    "F": "F2 C4 F4 A4",
    "C": "C2 C4 E4 G4",
    "Gm": "G2 D4 G4 Bb4",
    "A": "A1 C#4 E4 A4",
}
"""The bass note, then three for the accompaniment."""

# A note lasts an eighth, and one more for each dash after it. A dot is a rest.
OPENING = """
    D5 - F5 A5 - G5 F5 E5 | F5 - - D5 Bb4 - D5 - | C5 - F5 A5 - G5 F5 A5 | G5 - - E5 C5 - . E5 |
    D5 - F5 A5 - G5 F5 A5 |"""
VERSE = OPENING + " Bb5 - - A5 G5 - D5 - | E5 F5 G5 - F5 E5 D5 C#5 | E5 - - - A4 - . ."
ANSWER = OPENING + " Bb5 - D6 - Bb5 A5 G5 - | A5 - E5 G5 - F5 E5 C#5 | D5 - - - - - . ."
BRIDGE = """
    Bb4 - - D5 G5 - - - | G5 - F5 E5 C5 - - - | A4 - - C5 F5 - - - | F5 - E5 D5 Bb4 - - - |
    G4 - Bb4 - D5 - G5 - | F5 - - E5 D5 - F5 - | F5 - G5 - A5 - Bb5 - | A5 - - - G5 F5 E5 C#5"""
SECOND_VOICE = """
    A4 - D5 F5 - E5 D5 A4 | D5 - - Bb4 F4 - Bb4 - | A4 - C5 F5 - E5 C5 F5 | E5 - - C5 G4 - . C5 |
    A4 - D5 F5 - E5 D5 F5 | G5 - Bb5 - G5 F5 D5 - | E5 - C#5 E5 - D5 C#5 A4 | F4 - - - - - . ."""

DRUMS = {
    "k": 1.1 * mix(thump(170, 52, 0.16), 0.12 * hiss(0.012, 1000, 4000)),
    "s": 0.8 * mix(hiss(0.14, 1200, 6500), 0.6 * thump(290, 185, 0.09)),
    "h": 0.36 * hiss(0.04, 6500, 11000),
    "o": 0.28 * hiss(0.18, 5500, 11000),
    "t": 0.7 * thump(240, 130, 0.16),
}
CYMBAL = 0.2 * hiss(1.3, 4000, 10000)
FILL = "k.h.s.h.k.sst.tt"


class Section(NamedTuple):
    chords: str
    voices: tuple[tuple[Instrument, str, float], ...]
    """Each with its notes and its volume."""
    bass: str
    """By eighths: the root, its fifth, its octave."""
    arpeggio: str
    """By sixteenths: which note of the chord."""
    drums: str
    """By sixteenths."""
    pad: float = 0


SECTIONS = (
    Section(
        "Dm Bb F C Dm Gm A A",
        ((synth.lead, VERSE, 1),),
        "1 - 8 1 . 1 5 8",
        "..2...3...2...3.",
        "k.h.s.h.k.h.s.h.",
    ),
    Section(
        "Dm Bb F C Dm Gm A Dm",
        ((synth.lead, ANSWER, 1),),
        "1 8 1 8 1 8 5 8",
        "1.2.3.2.1.2.3.2.",
        "k.h.s.hkk.h.s.o.",
        0.06,
    ),
    Section(
        "Gm C F Bb Gm Dm Bb A",
        ((synth.flute, BRIDGE, 0.7), (synth.bell, BRIDGE, 0.25)),
        "1 - - 5 8 - 5 -",
        "1..2..3.1..2..3.",
        "k...h...s...h.h.",
        0.13,
    ),
    Section(
        "Dm Bb F C Dm Gm A Dm",
        ((synth.lead, ANSWER, 1), (synth.flute, SECOND_VOICE, 0.33)),
        "1 8 1 8 1 8 5 8",
        "1232123212321232",
        "k.hhs.hkk.hhs.o.",
        0.07,
    ),
)


def music() -> Wave:
    """One time round. What rings on past the end is heard at the start, so it has no seam."""
    length = round(sum(len(section.chords.split()) for section in SECTIONS) * BAR * RATE)
    tune, band = np.zeros(length), np.zeros(length)
    start = 0.0
    for section in SECTIONS:
        for instrument, notes, volume in section.voices:
            for at, note, seconds in _notes(notes):
                _add(tune, start + at, volume * instrument(hertz(note), seconds))
        if section.pad:
            _add(band, start, CYMBAL)
        chords = section.chords.split()
        for number, chord in enumerate(chords, 1):
            for at, wave in _bar(section, chord, last=number == len(chords)):
                _add(band, start + at, wave)
            start += BAR
    echoes = sum(0.22**n * np.roll(tune, round(n * 1.5 * EIGHTH * RATE)) for n in (1, 2))
    return tune + echoes + band


def _bar(section: Section, chord: str, last: bool) -> Iterator[tuple[float, Wave]]:
    root, *upper = map(hertz, CHORDS[chord].split())
    for at, step, seconds in _notes(section.bass):
        yield at, 0.65 * synth.bass(root * {"1": 1, "5": 1.5, "8": 2}[step], seconds * 0.92)
    for sixteenth, note in enumerate(section.arpeggio):
        if note != ".":
            yield sixteenth * EIGHTH / 2, 0.3 * synth.pluck(upper[int(note) - 1], 0.26)
    for sixteenth, drum in enumerate(FILL if last else section.drums):
        if drum != ".":
            yield sixteenth * EIGHTH / 2, DRUMS[drum] * (0.7 if sixteenth % 2 else 1)
    for pitch in upper:
        yield 0, section.pad * synth.pad(pitch, BAR + 0.2)


def _notes(text: str) -> Iterator[tuple[float, str, float]]:
    """When each note starts, its name, and how long it lasts."""
    assert all(len(bar.split()) == 8 for bar in text.split("|")), text
    steps = text.replace("|", " ").split()
    for at, note in enumerate(steps):
        if note not in "-.":
            end = next((i for i in range(at + 1, len(steps)) if steps[i] != "-"), len(steps))
            yield at * EIGHTH, note, (end - at) * EIGHTH


def _add(track: Wave, second: float, wave: Wave) -> None:
    track[(round(second * RATE) + np.arange(len(wave))) % len(track)] += wave
