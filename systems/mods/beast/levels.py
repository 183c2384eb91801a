"""From one level to the next."""

from components import Level, LevelReached
from ecs_tetris import TICKS_PER_SECOND, System, Tick, query, single

from .components import Foe, Round
from .events import Crushed, LevelCleared
from .layout import lay_out, scatter
from .phases import BeastPhase
from .settings import BeastSettings, plan_of

BREATHER = 2 * TICKS_PER_SECOND


class Levels(System[BeastSettings]):
    """Crushing the last beast or egg clears a level. The next follows a breather; the last wins."""

    phase = BeastPhase.RESOLVE
    reads = (Crushed,)
    emits = (LevelCleared, LevelReached)

    def process(self, tick: Tick) -> None:
        played, level = single(Round), single(Level)
        if self.read() and not query(Foe):
            played.cleared = tick.number
            tick.emit(LevelCleared(level.number, tick.number - played.began))
            if level.number == len(self.settings.levels):
                tick.end("goal")
        elif played.cleared is not None and tick.number >= played.cleared + BREATHER:
            level.number += 1
            rows = scatter(tick, self.settings, level.number)
            lay_out(tick, rows, self.settings, plan_of(self.rules, level.number))
            tick.emit(LevelReached(level.number))
