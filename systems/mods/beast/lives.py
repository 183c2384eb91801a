"""Being caught."""

from functools import partial

from ecs_tetris import System, Tick, single

from .arena import hero, in_reading_order, inside, is_empty, put, spot_of
from .components import Arena, Foe, Hero, Spot
from .events import Caught
from .paths import CLOCKWISE, STRAIGHT, distances
from .phases import BeastPhase

ROOMY = 12
"""A player with fewer cells than this to walk in might be shut in for good."""


class LoseLife(System):
    """Being caught costs a life. The player comes back as far as can be from every beast and egg.

    With no life left, the game is over.
    """

    phase = BeastPhase.RESOLVE
    reads = (Caught,)
    reactive = True

    def process(self, tick: Tick) -> None:
        self.read()
        arena, player = single(Arena), single(Hero)
        player.lives -= 1
        if not player.lives:
            tick.end("caught")
            return
        away = distances(map(spot_of, in_reading_order(Foe)), CLOCKWISE, partial(inside, arena))
        safety = {spot: away.get(spot, 0) for spot in open_ground(arena)}
        most = max(safety.values())
        safest = sorted(spot for spot in safety if safety[spot] == most)
        put(arena, hero(), tick.random("beast.return").choice(safest))
        player.arrived = tick.number


def open_ground(arena: Arena) -> list[Spot]:
    """Return the empty cells, without those in small pockets unless there are no others."""
    room: dict[Spot, int] = {}
    for spot in ((x, y) for x in range(arena.width) for y in range(arena.height)):
        if spot not in room and is_empty(arena, spot):
            region = distances([spot], STRAIGHT, partial(is_empty, arena))
            room |= dict.fromkeys(region, len(region))
    return [spot for spot in room if room[spot] >= ROOMY] or list(room)
