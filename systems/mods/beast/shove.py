"""Hatched beasts."""

from ecs_tetris import System, Tick, single

from .arena import (
    advance,
    blocks_ahead,
    hero,
    in_reading_order,
    is_backed,
    is_empty,
    part_at,
    spot_of,
)
from .components import Arena, Hero, Shover, Spot
from .events import BeastsDue, Caught
from .paths import STRAIGHT, catch, preferences, try_step
from .phases import BeastPhase


class Shove(System):
    """A hatched beast moves as a common one, but pushes blocks as the player does.

    So it can crush the player, though never another beast.
    """

    phase = BeastPhase.MOVE
    reads = (BeastsDue,)
    emits = (Caught,)
    reactive = True

    def process(self, tick: Tick) -> None:
        self.read()
        arena, target = single(Arena), spot_of(hero())
        for spot in map(spot_of, in_reading_order(Shover)):
            for step in preferences(spot, target):
                if try_step(tick, arena, spot, step) or try_push(tick, arena, spot, step):
                    break


def try_push(tick: Tick, arena: Arena, spot: Spot, step: Spot) -> bool:
    if step not in STRAIGHT:
        return False
    _, end = blocks_ahead(arena, spot, step)
    if part_at(arena, end, Hero) and is_backed(arena, end, step):
        catch(tick, arena, end)
    if not is_empty(arena, end):
        return False
    advance(arena, spot, step)
    return True
