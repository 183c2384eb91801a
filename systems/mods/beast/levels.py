"""From one level to the next."""

import esper

from components import Level, LevelReached
from ecs_tetris import TICKS_PER_SECOND, Phase, System, Tick

from .arena import the
from .components import Foe, Round
from .events import Crushed, LevelCleared
from .layout import lay_out, scatter
from .settings import BeastSettings, plan_of

BREATHER = 2 * TICKS_PER_SECOND


class Levels(System[BeastSettings]):
    """Crushing the last beast or egg clears a level. The next follows a breather; the last wins.

    Reads Crushed; emits LevelCleared and LevelReached.
    """

    phase = Phase.CLEAR
    reads = (Crushed,)

    def process(self, tick: Tick) -> None:
        played, level = the(Round), the(Level)
        if self.read() and not esper.get_component(Foe):
            played.cleared = tick.number
            tick.emit(LevelCleared(level.number, tick.number - played.began))
            if level.number == len(self.settings.levels):
                tick.end("goal")
        elif played.cleared is not None and tick.number >= played.cleared + BREATHER:
            level.number += 1
            rows = scatter(tick, self.settings, level.number)
            lay_out(tick, rows, self.settings, plan_of(self.rules, level.number))
            tick.emit(LevelReached(level.number))
