"""The board, as tiles of the view."""

from functools import cache

import esper

from components import Cell, Overlay, Square, Tile
from ecs_tetris import TICKS_PER_SECOND, Phase, System, Tick, query, single

from .arena import hero, spot_of
from .components import Arena, Egg, Hero
from .looks import CRACKED

BEACON = TICKS_PER_SECOND * 3 // 2
PULSE = TICKS_PER_SECOND // 2
plain_tile = cache(Tile)


class Render(System):
    """Draws all that is on the board. A cracked egg pulses; a frame marks where the player came."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        view, arena, player = tick.view, single(Arena), single(Hero)
        view.width, view.height = arena.width, arena.height
        for spot, entity in arena.things.items():
            view.tiles[spot] = plain_tile(esper.component_for_entity(entity, Square).kind)
        for _, (egg, cell) in query(Egg, Cell):
            if egg.cracked:
                lit = (egg.hatches - tick.number) // PULSE % 2
                view.tiles[cell.x, cell.y] = Tile(CRACKED, glow=0.5 * lit)
        if not tick.over and tick.number - player.arrived < BEACON:
            x, y = spot_of(hero())
            view.overlays.append(Overlay("frame", x - 1, y - 1, 3, 3, "cyan"))
        view.danger = not tick.over and player.lives == 1
