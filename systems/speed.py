"""How fast pieces fall and lock."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

import esper

from components import Level, Score, Speed
from ecs_tetris import (
    TICKS_PER_SECOND,
    Meta,
    Phase,
    Rules,
    Settings,
    System,
    Tick,
    milliticks,
    ticks,
)
from ecs_tetris.stacking import LevelSettings

LEVELS = 100
SHORTEST_TICK = 16_666
"""In microseconds."""


class GravitySettings(Settings):
    """How fast pieces fall."""

    table = "gravity"

    enabled: Annotated[bool, Meta(description="Pieces fall and lock by themselves")] = True
    curve: Annotated[
        Literal["guideline", "geometric", "table"],
        Meta(description="How the time a row follows the level"),
    ] = "guideline"
    row_ms: Annotated[
        float, Meta(gt=0, le=60_000, description="Geometric curve: time a row at the lowest level")
    ] = 1000
    shrink_percent: Annotated[
        int, Meta(ge=0, le=99, description="Geometric curve: how much less at each level")
    ] = 0
    table_ms: Annotated[
        tuple[Annotated[float, Meta(gt=0, le=60_000)], ...],
        Meta(min_length=1, max_length=LEVELS, description="Table curve: time a row, by level"),
    ] = (1000,)
    ms_per_point: Annotated[
        int, Meta(ge=0, le=1000, description="Time a row that each point of score takes off")
    ] = 0
    max_rows: Annotated[int, Meta(ge=1, le=120, description="Top speed, in rows a tick")] = 20
    speed_percent: Annotated[
        int, Meta(ge=1, le=1000, description="Scales the speed, as a handicap")
    ] = 100
    quicken_after_s: Annotated[
        int, Meta(ge=0, le=86_400, description="From this time on, speed rises; 0 for never")
    ] = 0
    quicken_every_s: Annotated[
        int, Meta(ge=1, le=3600, description="It then gains a level's worth this often")
    ] = 15


def curve(rules: Rules) -> tuple[int, ...]:
    """Microseconds a row, by level."""
    settings, lowest = rules[GravitySettings], rules[LevelSettings].lowest

    def micros(level: int) -> Fraction:
        steps = max(level - lowest, 0)
        if settings.curve == "table":
            ms = settings.table_ms[min(steps, len(settings.table_ms) - 1)]
            return Fraction(milliticks(ms) * 1000 // TICKS_PER_SECOND)
        if settings.curve == "geometric":
            return (
                round(settings.row_ms * 1000)
                * Fraction(100 - settings.shrink_percent, 100) ** steps
            )
        steps = min(max(level, 1), 20) - 1
        return 1_000_000 * Fraction(800 - 7 * steps, 1000) ** steps

    return tuple(round(micros(level) * 100 / settings.speed_percent) for level in range(LEVELS))


class ResetSpeed(System[GravitySettings]):
    """Sets each player's `Speed` from the settings and the level, for mods to adjust."""

    name = "speed"
    phase = Phase.INPUT

    @cached_property
    def _fixed(self) -> tuple[tuple[int, ...], int, int]:
        lock_ticks = ticks(self.rules.value("lock.delay_ms"))
        return self.rules.derive(curve), SHORTEST_TICK // self.settings.max_rows, lock_ticks

    def start(self, tick: Tick) -> None:
        self.process(tick)

    def process(self, tick: Tick) -> None:
        settings = self.settings
        by_level, least, lock_ticks = self._fixed
        for _, (level, score) in esper.get_components(Level, Score):
            number = level.number
            if settings.quicken_after_s:
                late = tick.number // TICKS_PER_SECOND - settings.quicken_after_s
                number += max(late // settings.quicken_every_s + 1, 0)
            micros = by_level[number if number < LEVELS else -1]
            micros -= 1000 * settings.ms_per_point * score.points
            for _, speed in esper.get_component(Speed):
                speed.micros_per_row = micros if micros > least else least
                speed.lock_ticks = lock_ticks
                speed.falling = settings.enabled
                speed.rising = True
