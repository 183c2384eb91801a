"""Super beasts."""

from math import inf

from ecs_tetris import System, Tick, single

from .arena import beyond, hero, in_reading_order, is_empty, spot_of
from .components import Arena, Tracker
from .events import BeastsDue, Caught
from .paths import CLOCKWISE, distances, preferences, try_step
from .phases import BeastPhase


class Track(System):
    """A super beast follows the shortest path to the player. With none, it stalks."""

    phase = BeastPhase.MOVE
    reads = (BeastsDue,)
    emits = (Caught,)
    reactive = True

    def process(self, tick: Tick) -> None:
        if self.read() and (trackers := in_reading_order(Tracker)):
            arena, target = single(Arena), spot_of(hero())
            spots = dict.fromkeys(map(spot_of, trackers))
            # The nearest moves first, so none of them is in the way of those that follow it.
            away = distances([target], CLOCKWISE, lambda s: s in spots or is_empty(arena, s))
            for spot in sorted(spots, key=lambda s: away.get(s, inf)):
                left = {s: away.get(beyond(spot, s), inf) for s in preferences(spot, target)}
                for step in sorted(left, key=left.__getitem__):
                    if try_step(tick, arena, spot, step):
                        break
