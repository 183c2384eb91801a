"""The playfield, as tiles of the view."""

from collections.abc import Iterator
from functools import cache

import esper

from components import FAR, Cell, Garbage, LockTimer, Piece, Player, Playfield, Speed, Square, Tile
from ecs_tetris import Phase, System, Tick, components_of, query, single
from ecs_tetris.stacking import (
    PieceSettings,
    cells_of,
    drop_distance,
    obstacles,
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
        view, field = tick.view, single(Playfield)
        view.width, view.height, view.headroom = field.width, field.height, HEADROOM
        view.kinds = self.rules.derive(square_kinds)
        threat = stack_height(field) + sum(attack.lines for attack in single(Garbage).pending)
        view.danger = tick.over is None and threat > field.height * 3 // 4

        top = field.height + HEADROOM
        for _, (cell, square) in query(Cell, Square):
            if cell.y < top:
                view.tiles[cell.x, cell.y] = plain_tile(square.kind)
        in_play = [tile for _, each in query(Player, Speed) for tile in self._tiles(tick, *each)]
        # Ghosts go first, so that a piece covers any that it overlaps.
        for x, y, tile in sorted(in_play, key=lambda each: not each[2].ghost):
            if y < top:
                view.tiles[x, y] = tile
        view.in_play = {(x, y) for x, y, tile in in_play if not tile.ghost}
        view.lost = tick.over not in (None, "goal", "retired")

    def _tiles(self, tick: Tick, player: Player, speed: Speed) -> Iterator[tuple[int, int, Tile]]:
        """Yield the tiles of a player's piece and of its ghost."""
        if player.piece is None:
            return
        piece, timer = components_of(player.piece, Piece, LockTimer)
        shape = self.rules.derive(shapes)[piece.kind]
        rows = obstacles(self.rules, single(Playfield), player)
        drop = drop_distance(rows, shape.states[piece.rotation], piece.x, piece.y, FAR)
        outline = SEAT_COLOURS[player.seat] if len(query(Player)) > 1 else ""
        glow = lock_glow(tick, timer, speed)
        for square, (x, y) in zip(piece.squares, cells_of(shape, piece), strict=True):
            kind = esper.component_for_entity(square, Square).kind
            yield x, y, Tile(kind, glow=glow, outline=outline)
            if self.settings.ghost:
                yield x, y - drop, Tile(kind, ghost=True)


def lock_glow(tick: Tick, timer: LockTimer, speed: Speed) -> float:
    """A piece brightens as its lock delay runs out. It does so in a few steps, to spare redraws."""
    if timer.since is None or not speed.lock_ticks:
        return 0.0
    return min((tick.number - timer.since) * 6 // speed.lock_ticks, 5) * 0.08
