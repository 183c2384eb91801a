"""Common beasts."""

from ecs_tetris import Phase, System, Tick

from .arena import hero, in_reading_order, spot_of, the
from .components import Arena, Stalker
from .events import BeastsDue
from .paths import preferences, try_step


class Stalk(System):
    """A common beast takes the free cell most nearly toward the player, so it can get stuck.

    Reads BeastsDue; emits Caught.
    """

    phase = Phase.COLLISION
    reads = (BeastsDue,)

    def process(self, tick: Tick) -> None:
        if self.read():
            arena, target = the(Arena), spot_of(hero())
            for spot in map(spot_of, in_reading_order(Stalker)):
                for step in preferences(spot, target):
                    if try_step(tick, arena, spot, step):
                        break
