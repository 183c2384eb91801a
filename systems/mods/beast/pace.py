"""The beasts' clock."""

from ecs_tetris import Phase, System, Tick, ticks

from .arena import the
from .components import Round
from .events import BeastsDue
from .settings import BeastSettings


class Pace(System[BeastSettings]):
    """Beasts step once a second, counted from the start of the level.

    Emits BeastsDue.
    """

    phase = Phase.COLLISION

    def process(self, tick: Tick) -> None:
        if (tick.number - the(Round).began) % ticks(self.settings.step_ms) == 0:
            tick.emit(BeastsDue())
