"""Levels and their sections, gravity, and the waits between pieces."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Annotated

import esper

from components import (
    Level,
    LevelReached,
    LinesCleared,
    PieceLocked,
    PieceSpawned,
    Score,
    Speed,
    Turn,
)
from ecs_tetris import Meta, Phase, Settings, System, Tick, query, single
from ecs_tetris.stacking import GoalSettings, GravitySettings, playfield

SECTION = 100
LAST_LEVEL = 999
GRAVITY = {
    0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64,
    100: 80, 120: 96, 140: 112, 160: 128, 170: 144,
    200: 4, 220: 32, 230: 64, 233: 96, 236: 128, 239: 160, 243: 192, 247: 224, 251: 256,
    300: 512, 330: 768, 360: 1024, 400: 1280, 420: 1024, 450: 768, 500: 5120,
}  # fmt: skip
"""From each level on, in 256ths of a row a frame."""
STEPS = tuple(GRAVITY)
SHORTEST_TICK = 16_666
"""In microseconds. Rows are timed by it, so that rounding never makes one a frame late."""
DELAY = "entry"


class MasterSettings(Settings):
    """The arcade game's levels and waits. Times are in frames."""

    section: Annotated[
        int, Meta(ge=0, le=9, description="Hundreds of levels added to level.start; 5 is 20G")
    ] = 0
    are: Annotated[int, Meta(ge=0, le=600, description="From a lock to the next piece")] = 30
    line_clear: Annotated[int, Meta(ge=0, le=600, description="Added to that by a clear")] = 41


@dataclass(slots=True)
class Sections:
    """On the playfield."""

    ends: list[int] = field(default_factory=list)
    """The tick on which each section was finished."""


@dataclass(slots=True)
class Entering:
    """On a player, from a lock to the next piece."""

    until: int
    cleared: tuple[int, ...] = ()
    """The rows that the lock cleared."""


def row_micros(level: int) -> int:
    return 256 * SHORTEST_TICK // GRAVITY[STEPS[bisect_right(STEPS, level) - 1]]


def section_end(level: int) -> int:
    """Return the level that finishes this level's section, and that only a clear can reach."""
    return min((level // SECTION + 1) * SECTION, LAST_LEVEL)


class Pace(System[GravitySettings]):
    """Sets gravity by the level, from a row in 64 frames up to 20 rows a frame."""

    name = "master_speed"
    phase = Phase.INPUT
    after = ("speed",)
    before = ("input",)

    def start(self, tick: Tick) -> None:
        level, skipped = single(Level), SECTION * self.rules[MasterSettings].section
        level.number = min(level.number + skipped, LAST_LEVEL - 1)
        self.process(tick)

    def process(self, tick: Tick) -> None:
        micros = row_micros(single(Level).number) * 100 // self.settings.speed_percent
        for _, speed in query(Speed):
            speed.micros_per_row = micros


class EntryDelay(System[MasterSettings]):
    """Makes the next piece wait after a lock (ARE), and longer after a clear."""

    name = "master_entry_delay"
    phase = Phase.CLEAR
    reads = (PieceLocked, LinesCleared)

    def process(self, tick: Tick) -> None:
        for event in self.read():
            match event:
                case PieceLocked(player):
                    esper.add_component(player, Entering(tick.number + self.settings.are))
                    esper.component_for_entity(player, Turn).delays.append(DELAY)
                case LinesCleared(player, rows) if esper.has_component(player, Entering):
                    until = tick.number + self.settings.line_clear + self.settings.are
                    esper.add_component(player, Entering(until, rows))
        for player, (entering, turn) in query(Entering, Turn):
            if tick.number >= entering.until:
                esper.remove_component(player, Entering)
                turn.delays.remove(DELAY)


class Levels(System):
    """Adds a level for each line, and for each new piece except at a section's last level.

    It times the sections, and ends the game at level 999.
    """

    name = "master_level"
    phase = Phase.SPAWN
    after = ("spawn",)
    reads = (LinesCleared, PieceSpawned)
    emits = (LevelReached,)
    reactive = True

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Sections())

    def process(self, tick: Tick) -> None:
        level = single(Level)
        for event in self.read():
            old, end = level.number, section_end(level.number)
            match event:
                case LinesCleared():
                    level.number = min(old + len(event.rows), LAST_LEVEL)
                case PieceSpawned(new=True) if single(Score).pieces and old + 1 < end:
                    level.number += 1
            if old < end <= level.number:
                single(Sections).ends.append(tick.number)
                tick.emit(LevelReached(end))
            # A new piece falls at its own level's speed from its first frame.
            for _, speed in query(Speed):
                speed.micros_per_row *= row_micros(level.number)
                speed.micros_per_row //= row_micros(old)
        if level.number == LAST_LEVEL and not self.rules[GoalSettings].endless:
            tick.end("goal")
