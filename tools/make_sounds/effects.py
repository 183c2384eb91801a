"""Every effect, with how loud it is. Most pitched ones are in F major or D minor."""

import numpy as np

from tools.make_sounds.synth import (
    PULSE,
    SAW,
    SINE,
    SQUARE,
    Wave,
    bass,
    bell,
    flute,
    glide,
    hertz,
    hiss,
    lead,
    mix,
    noise,
    pluck,
    run,
    shape,
    slide,
    thump,
    times,
    tone,
    wood,
)

# In dB, as `synth.loudness` measures. The more often a sound comes, the quieter it is.
FAINT, SOFT, CLEAR, LOUD = -29, -24, -20, -17

# These come on the same tick as a drop. Following it, each is heard, and their peaks do not add up.
DELAYS = {
    "clear1": 0.03,
    "clear2": 0.03,
    "clear3": 0.03,
    "clear4": 0.03,
    "attack": 0.12,
    "level": 0.3,
    "cancel": 0.09,
    "back_to_back": 0.36,
    "back_to_back_broken": 0.22,
}


def swell(seconds: float, low: float, high: float) -> Wave:
    return noise(seconds, low, high) * np.hanning(len(times(seconds)))


def warble(
    start: float, end: float, seconds: float, rate: float, timbre: tuple[float, ...]
) -> Wave:
    pitch = glide(start, end, seconds) * (1 + 0.07 * np.sin(2 * np.pi * rate * times(seconds)))
    return shape(tone(pitch, timbre), 2 / seconds, 0.01, 0.05)


def tick(pitch: float) -> Wave:
    return mix(wood(pitch, 0.03), 0.7 * hiss(0.015, 2000, 7000))


STACKING = {
    "move": (FAINT, wood(hertz("A4"), 0.045)),
    "turn": (FAINT + 2, slide(hertz("D5"), hertz("A5"), 0.06)),
    "drop": (CLEAR - 2, mix(thump(330, 85, 0.17), 0.4 * hiss(0.06, 500, 3000))),
    "lock": (SOFT - 2, mix(wood(hertz("D4"), 0.08), 0.2 * hiss(0.02, 900, 2500))),
    "hold": (SOFT, mix(run(flute, "C5 F4", 0.06, 0.11), 0.25 * swell(0.14, 1500, 4000))),
    "clear1": (CLEAR - 1, run(bell, "D5 A5", 0.045, 0.2, 0.28)),
    "clear2": (CLEAR, run(bell, "F5 A5 C6", 0.05, 0.22, 0.32)),
    "clear3": (CLEAR + 1, run(bell, "G5 Bb5 D6 F6", 0.05, 0.25, 0.4)),
    "clear4": (
        LOUD,
        mix(
            run(bell, "D5 F5 A5 D6 F6 A6", 0.048, 0.3, 0.55),
            0.55 * run(pluck, "D3 A3 D4", 0, 0.7),
            0.5 * thump(200, 73, 0.25),
            0.16 * hiss(0.7, 5000, 10000),
        ),
    ),
    "spin": (CLEAR - 1, warble(hertz("A4"), hertz("D6"), 0.28, 26, PULSE[:5])),
    "perfect": (
        LOUD,
        mix(
            (0.1, run(bell, "F6 C6 A6 F6 C7 A6 F7", 0.07, 0.3, 0.5)),
            0.4 * run(flute, "F4 C5 A5", 0.03, 0.85),
        ),
    ),
    "level": (CLEAR + 1, run(lead, "A4 D5 E5 A5", 0.085, 0.09, 0.3)),
    "attack": (SOFT + 1, mix(slide(2100, 420, 0.2, SAW[:4]), 0.3 * swell(0.2, 2500, 7000))),
    "back_to_back": (
        CLEAR - 1,
        mix(run(pluck, "A4 E5 A5 E6", 0.03, 0.2, 0.4), 0.15 * swell(0.25, 5000, 10000)),
    ),
    "back_to_back_broken": (SOFT, mix(run(pluck, "A4 Eb4 A3", 0.06, 0.12, 0.25), tick(2300))),
    "warning": (
        SOFT + 1,
        mix(*((at, slide(415, 466, 0.07, SQUARE[:5])) for at in (0, 0.11))),
    ),
    "cancel": (CLEAR - 2, mix(run(bell, "E6 B6", 0, 0.22), 0.8 * hiss(0.07, 3000, 9000))),
    "garbage": (CLEAR, mix(slide(65, 150, 0.28, SAW), 0.6 * hiss(0.28, 120, 700))),
    "goal": (
        LOUD,
        mix(
            run(lead, "D5 F#5 A5 D6", 0.11, 0.11, 0.7),
            (0.33, 0.45 * run(pluck, "D3 A3 F#4 A4", 0.015, 0.75)),
        ),
    ),
    "game_over": (
        LOUD - 1,
        mix(run(lead, "A4 F4 E4 D4", 0.19, 0.19, 0.7), (0.57, 0.6 * run(bass, "D2 A2", 0, 0.75))),
    ),
}

COMBO = {
    f"combo{step}": (
        CLEAR - 2 + step // 3,
        mix((0.17, lead(hertz(note), 0.16)), (0.17, 0.5 * bell(2 * hertz(note), 0.3))),
    )
    for step, note in enumerate(("F4", "G4", "A4", "Bb4", "C5", "D5", "E5", "F5"), 1)
}

APPLICATION = {
    "knock_out": (
        LOUD - 2,
        mix(thump(260, 55, 0.45), 0.5 * hiss(0.3, 400, 5000), 0.4 * slide(880, 110, 0.5, SAW[:6])),
    ),
    "medal": (
        LOUD - 1,
        mix(
            run(bell, "C6 F6", 0.13, 0.25, 1.0),
            (0.13, 0.35 * run(flute, "F4 A4 C5 G5", 0.04, 0.8)),
            (0.1, 0.08 * swell(0.7, 6000, 10000)),
        ),
    ),
    "count": (CLEAR - 1, flute(hertz("D5"), 0.14)),
    "go": (CLEAR + 1, mix(flute(hertz("D6"), 0.32), 0.6 * run(pluck, "D5 A5", 0, 0.36))),
    "menu_move": (FAINT, wood(hertz("F5"), 0.05)),
    "menu_select": (SOFT, run(wood, "A5 D6", 0.055, 0.08, 0.13)),
    "menu_back": (SOFT - 1, run(wood, "E5 A4", 0.055, 0.08, 0.13)),
    "record": (
        LOUD,
        mix(
            run(pluck, "C5 C5 C5 F5", 0.09, 0.12, 0.6),
            (0.27, 0.6 * run(bell, "A5 C6 F6 A6 C7", 0.08, 0.4, 0.5)),
        ),
    ),
    "win": (
        LOUD,
        mix(
            0.6 * run(lead, "Bb3 F4 Bb4", 0, 0.17),
            (0.19, 0.6 * run(lead, "C4 G4 E5", 0, 0.17)),
            (0.38, 0.6 * run(lead, "D4 A4 F#5 A5", 0, 0.75)),
            (0.38, 0.25 * hiss(0.6, 4000, 10000)),
        ),
    ),
    "lose": (
        CLEAR,
        mix(run(flute, "Bb4 A4", 0.3, 0.32, 0.65), run(flute, "G3 F3", 0.3, 0.32, 0.65)),
    ),
}

MODS = {
    "blast": (
        LOUD - 2,
        mix(hiss(0.55, 60, 1100), 0.5 * thump(140, 42, 0.4), 0.3 * hiss(0.1, 1500, 6000)),
    ),
    "chain": (CLEAR, run(wood, "C6 G6 C6 G6", 0.04, 0.09, 0.18)),
    "surge": (
        LOUD - 2,
        mix(warble(147, 1175, 0.4, 40, SAW[:6]), (0.3, 0.5 * hiss(0.3, 2000, 9000))),
    ),
    "zone_start": (
        CLEAR,
        mix(slide(1175, 147, 0.7, SQUARE[:5]), (0.25, 0.4 * run(flute, "D4 A4 E5", 0.05, 0.5))),
    ),
    "zone_end": (
        CLEAR + 1,
        mix(slide(1175, 147, 0.3, SQUARE[:5])[::-1], (0.28, 0.6 * run(bell, "D5 A5 E6", 0, 0.45))),
    ),
    "fault": (SOFT, mix(slide(185, 175, 0.07, SQUARE), (0.09, slide(185, 165, 0.1, SQUARE)))),
    "item_get": (CLEAR - 1, mix((0.14, run(pluck, "E6 A6", 0.06, 0.08, 0.22)))),
    "item_throw": (CLEAR - 1, mix(slide(330, 1400, 0.22, PULSE[:5]), 0.4 * swell(0.22, 900, 4000))),
    "item_hit": (
        CLEAR + 1,
        mix(warble(240, 70, 0.35, 21, SAW), 0.7 * thump(180, 55, 0.2), 0.5 * hiss(0.2, 200, 2000)),
    ),
    "item_help": (
        CLEAR,
        mix(run(flute, "G4 C5 E5 G5", 0.05, 0.14, 0.3), 0.2 * swell(0.4, 3000, 8000)),
    ),
    "item_reflect": (
        CLEAR,
        mix(bell(hertz("E6"), 0.4), (0.07, 0.6 * slide(500, 2000, 0.15, SINE))),
    ),
}

BEAST = {
    "step": (FAINT - 3, mix(thump(260, 170, 0.035), 0.4 * hiss(0.025, 700, 2200))),
    "push": (SOFT - 2, mix(swell(0.11, 250, 1100), 0.35 * slide(98, 110, 0.11, SAW))),
    "crush": (
        CLEAR,
        mix(slide(620, 90, 0.2, SQUARE), 0.9 * hiss(0.1, 700, 4500), (0.06, hiss(0.14, 300, 1800))),
    ),
    "crack": (SOFT - 1, mix(tick(1500), (0.08, 0.8 * tick(1900)), (0.13, tick(1650)))),
    "hatch": (
        CLEAR - 1,
        mix(
            tick(1300), (0.05, slide(900, 1900, 0.09, SINE)), (0.16, slide(1000, 2500, 0.14, SINE))
        ),
    ),
    "caught": (CLEAR + 1, mix(warble(700, 110, 0.6, 13, SAW), 0.6 * hiss(0.15, 300, 2500))),
    "level_done": (CLEAR + 1, run(pluck, "F4 A4 C5 F5 C5 F5 A5", 0.08, 0.18, 0.42)),
}

EFFECTS = {
    name: (level, mix((DELAYS.get(name, 0), wave)))
    for name, (level, wave) in (STACKING | COMBO | APPLICATION | MODS | BEAST).items()
}
