"""Beast: push blocks to crush the beasts that hunt you. A whole game, after the one of 1984."""

from ecs_tetris import Mod

from . import (
    hatch,
    input,
    levels,
    lives,
    looks,
    manual,
    pace,
    render,
    render_effects,
    render_figures,
    scoring,
    setup,
    shove,
    sounds,
    stalk,
    track,
    walk,
)
from .settings import BeastSettings, StartSettings

mod = Mod(
    "beast",
    game="beast",
    systems=[
        setup.Setup,
        input.Input,
        walk.Walk,
        pace.Pace,
        stalk.Stalk,
        track.Track,
        shove.Shove,
        hatch.Hatch,
        lives.LoseLife,
        levels.Levels,
        scoring.Scoring,
        render.Render,
        render_figures.RenderFigures,
        render_effects.RenderEffects,
    ],
    settings=[BeastSettings, StartSettings],
    declares=[*input.ACTIONS, *looks.KINDS, *sounds.SOUNDS, *manual.HELP],
)
