"""The beasts' clock."""

from ecs_tetris import System, Tick, single, ticks

from .components import Round
from .events import BeastsDue
from .phases import BeastPhase
from .settings import BeastSettings


class Pace(System[BeastSettings]):
    """Beasts step once a second, counted from the start of the level."""

    phase = BeastPhase.MOVE
    emits = (BeastsDue,)

    def process(self, tick: Tick) -> None:
        if (tick.number - single(Round).began) % ticks(self.settings.step_ms) == 0:
            tick.emit(BeastsDue())
