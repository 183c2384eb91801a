"""What the NES does between two pieces: it waits, raises the level and picks the next."""

from collections.abc import Sequence
from dataclasses import dataclass

import esper

from components import Level, LevelReached, LinesCleared, PieceLocked, Score, Turn
from ecs_tetris import Phase, Stream, System, Tick, query, single
from ecs_tetris.stacking import LevelSettings, shapes

DELAY = "entry"
PIVOT_ROW = 1
"""A piece turns about a square in this row of its box, counted from the bottom."""


@dataclass(slots=True)
class Entering:
    """On a player, from a lock to the next piece."""

    until: int


class EntryDelay(System):
    """Holds up the turn for 10 to 18 ticks, by the height of the lock; longer after a clear."""

    name = "classic_entry_delay"
    phase = Phase.CLEAR
    reads = (PieceLocked, LinesCleared)

    def process(self, tick: Tick) -> None:
        clearers = {cleared.player for cleared in self.read(LinesCleared)}
        for locked in self.read(PieceLocked):
            wait = min(10 + (self._pivot_row(locked) + 2) // 4 * 2, 18)
            if locked.player in clearers:
                # Five steps of animation, each on a tick whose number is a multiple of four.
                wait += 20 - tick.number % 4
            esper.add_component(locked.player, Entering(tick.number + wait))
            esper.component_for_entity(locked.player, Turn).delays.append(DELAY)
        for player, (entering, turn) in query(Entering, Turn):
            if tick.number >= entering.until:
                esper.remove_component(player, Entering)
                turn.delays.remove(DELAY)

    def _pivot_row(self, locked: PieceLocked) -> int:
        state = self.rules.derive(shapes)[locked.kind].states[locked.rotation]
        return min(y for _, y in locked.cells) - state.bottom + PIVOT_ROW


class LevelUp(System[LevelSettings]):
    """Raises the level before scoring does its sum, so that a clear earns at the new one."""

    name = "classic_level"
    phase = Phase.SCORE
    after = ("count",)
    before = ("scoring",)
    reads = (LinesCleared,)
    emits = (LevelReached,)
    reactive = True

    def process(self, tick: Tick) -> None:
        if self.read():
            level, score = single(Level), single(Score)
            start = self.settings.start
            rises = 1 + (score.lines - first_rise(start, self.rules.revision)) // 10
            earned = min(start + rises, self.settings.highest)
            if earned > level.number:
                level.number = earned
                tick.emit(LevelReached(earned))


def first_rise(start: int, revision: int) -> int:
    """Return the lines at which the starting level ends.

    The console reads the tens of lines as if they were hexadecimal, and waits for them to pass it.
    """
    if revision < 2:
        return min(10 * start + 10, max(100, 10 * start - 50))
    hundreds, tens = divmod(start + 1, 16)
    return 100 * hundreds + 10 * min(tens, 10)


def reroll(stream: Stream, kinds: Sequence[str], queue: Sequence[str]) -> Sequence[str]:
    """Roll a die with one blank face. On the blank, or on a repeat, roll once more without it."""
    first = stream.choice([*kinds, ""])
    return [first if first and first not in queue[-1:] else stream.choice(kinds)]
