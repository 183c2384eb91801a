"""The player's steps."""

import esper

from components import Square
from ecs_tetris import System, Tick, single

from .arena import advance, blocks_ahead, hero, is_backed, is_empty, part_at, remove, spot_of
from .components import Arena, Deadly, Foe, Spot
from .events import Caught, Crushed, Walked, WalkWanted
from .paths import catch
from .phases import BeastPhase


class Walk(System):
    """The player walks, and pushes a whole row of blocks if the cell behind it is empty.

    A beast or an egg in that cell is crushed if it has its back to something. Walking into a beast
    is being caught.
    """

    phase = BeastPhase.MOVE
    reads = (WalkWanted,)
    emits = (Walked, Crushed, Caught)
    reactive = True

    def process(self, tick: Tick) -> None:
        for wanted in self.read(WalkWanted):
            arena, spot = single(Arena), spot_of(hero())
            pushed, end = blocks_ahead(arena, spot, wanted.step)
            if pushed:
                crush(tick, arena, end, wanted.step)
            elif part_at(arena, end, Deadly):
                catch(tick, arena, spot)
                return
            if is_empty(arena, end):
                advance(arena, spot, wanted.step)
                tick.emit(Walked(pushed))


def crush(tick: Tick, arena: Arena, spot: Spot, step: Spot) -> None:
    if (foe := part_at(arena, spot, Foe)) and is_backed(arena, spot, step, tough=foe.tough):
        kind = esper.component_for_entity(arena.things[spot], Square).kind
        remove(arena, spot)
        tick.emit(Crushed(kind, spot, foe.points))
