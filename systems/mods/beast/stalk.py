"""Common beasts."""

from ecs_tetris import System, Tick, single

from .arena import hero, in_reading_order, spot_of
from .components import Arena, Stalker
from .events import BeastsDue, Caught
from .paths import preferences, try_step
from .phases import BeastPhase


class Stalk(System):
    """A common beast takes the free cell most nearly toward the player, so it can get stuck."""

    phase = BeastPhase.MOVE
    reads = (BeastsDue,)
    emits = (Caught,)
    reactive = True

    def process(self, tick: Tick) -> None:
        self.read()
        arena, target = single(Arena), spot_of(hero())
        for spot in map(spot_of, in_reading_order(Stalker)):
            for step in preferences(spot, target):
                if try_step(tick, arena, spot, step):
                    break
