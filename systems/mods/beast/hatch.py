"""Eggs."""

import esper

from ecs_tetris import TICKS_PER_SECOND, System, Tick, single

from .arena import add, in_reading_order, remove, spot_of
from .components import Arena, Egg
from .events import EggCracked, EggHatched
from .phases import BeastPhase
from .settings import BeastSettings
from .things import HATCHED


class Hatch(System[BeastSettings]):
    """An egg cracks as a warning, and then becomes a hatched beast."""

    phase = BeastPhase.HATCH
    emits = (EggCracked, EggHatched)

    def process(self, tick: Tick) -> None:
        warning = self.settings.warning_s * TICKS_PER_SECOND
        for entity in in_reading_order(Egg):
            egg, spot = esper.component_for_entity(entity, Egg), spot_of(entity)
            if tick.number >= egg.hatches:
                remove(single(Arena), spot)
                add(single(Arena), HATCHED, spot)
                tick.emit(EggHatched(spot))
            elif tick.number >= egg.hatches - warning and not egg.cracked:
                egg.cracked = True
                tick.emit(EggCracked(spot))
