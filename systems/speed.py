"""How fast pieces fall and lock."""

from fractions import Fraction

from components import Level, Score, Speed
from ecs_tetris import (
    TICKS_PER_SECOND,
    Phase,
    Rules,
    System,
    Tick,
    milliticks,
    query,
    single,
    ticks,
)
from ecs_tetris.stacking import GravitySettings, LevelSettings, LockSettings

LEVELS = 100

SHORTEST_TICK = 16_666
"""In microseconds."""


def curve(rules: Rules) -> tuple[int, ...]:
    """Return the microseconds that a row takes, by level."""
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

    def __init__(self) -> None:
        self.by_level = self.rules.derive(curve)
        self.least = SHORTEST_TICK // self.settings.max_rows
        self.lock_ticks = ticks(self.rules[LockSettings].delay_ms)

    def start(self, tick: Tick) -> None:
        self.process(tick)

    def process(self, tick: Tick) -> None:
        settings = self.settings
        level = single(Level).number
        if settings.quicken_after_s:
            late = tick.number // TICKS_PER_SECOND - settings.quicken_after_s
            level += max(late // settings.quicken_every_s + 1, 0)
        micros = self.by_level[level if level < LEVELS else -1]
        if settings.ms_per_point:
            micros -= 1000 * settings.ms_per_point * single(Score).points
        for _, speed in query(Speed):
            speed.micros_per_row = micros if micros > self.least else self.least
            speed.lock_ticks = self.lock_ticks
            speed.falling = settings.enabled
            speed.rising = True
