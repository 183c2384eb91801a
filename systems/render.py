"""The playfield, as tiles of the view."""

from functools import cache

import esper

from components import FAR, Garbage, LockTimer, Piece, Player, Playfield, Speed, Square, Tile
from ecs_tetris import Phase, System, Tick
from ecs_tetris.stacking import (
    PieceSettings,
    cells_of,
    drop_distance,
    obstacles,
    players,
    shapes,
    square_kinds,
    stack_height,
)

HEADROOM = 3
SEAT_COLOURS = ("white", "orange")
plain_tile = cache(Tile)


class Render(System[PieceSettings]):
    """Draws the locked squares, the ghosts and the pieces in play, and warns of a high stack."""

    phase = Phase.RENDER

    def process(self, tick: Tick) -> None:
        view = tick.view
        for _, (field, garbage) in esper.get_components(Playfield, Garbage):
            view.width, view.height, view.headroom = field.width, field.height, HEADROOM
            view.kinds = self.rules.derive(square_kinds)
            height = stack_height(field)
            for y, row in enumerate(field.squares[: min(height, field.height + HEADROOM)]):
                for x, square in row.items():
                    view.tiles[x, y] = plain_tile(esper.component_for_entity(square, Square).kind)
            threat = height + sum(attack.lines for attack in garbage.pending)
            view.danger = tick.over is None and threat > field.height * 3 // 4

            ghosts: dict[tuple[int, int], Tile] = {}
            pieces: dict[tuple[int, int], Tile] = {}
            for entity, player in players():
                self._draw_piece(tick, field, entity, player, ghosts, pieces)
            for cell, tile in (ghosts | pieces).items():
                if cell[1] < field.height + HEADROOM:
                    view.tiles[cell] = tile

    def _draw_piece(
        self,
        tick: Tick,
        field: Playfield,
        entity: int,
        player: Player,
        ghosts: dict[tuple[int, int], Tile],
        pieces: dict[tuple[int, int], Tile],
    ) -> None:
        if player.piece is None:
            return
        piece = esper.component_for_entity(player.piece, Piece)
        shape = self.rules.derive(shapes)[piece.kind]
        rows = obstacles(self.rules, field, player)
        drop = drop_distance(rows, shape.states[piece.rotation], piece.x, piece.y, FAR)
        outline = SEAT_COLOURS[player.seat] if len(players()) > 1 else ""
        glow = lock_glow(tick, entity, player.piece)
        for square, (x, y) in zip(piece.squares, cells_of(shape, piece), strict=True):
            kind = esper.component_for_entity(square, Square).kind
            pieces[x, y] = Tile(kind, glow=glow, outline=outline)
            if self.settings.ghost:
                ghosts[x, y - drop] = Tile(kind, ghost=True)


def lock_glow(tick: Tick, player: int, piece: int) -> float:
    """A piece brightens as its lock delay runs out: in a few steps, to spare redraws."""
    since = esper.component_for_entity(piece, LockTimer).since
    delay = esper.component_for_entity(player, Speed).lock_ticks
    if since is None or not delay:
        return 0.0
    return min((tick.number - since) * 6 // delay, 5) * 0.08
