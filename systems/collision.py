"""Grants or refuses every move."""

from collections.abc import Sequence

import esper

from components import MoveRefused, MoveWanted, Piece, PieceMoved, Player, Playfield, TurnWanted
from ecs_tetris import Phase, System, Tick
from ecs_tetris.stacking import (
    PieceSettings,
    Shape,
    drop_distance,
    find_kick,
    fits,
    obstacles,
    players,
    shapes,
    shift_distance,
)


class Collision(System[PieceSettings]):
    """Moves and turns each piece as far as walls, squares and other pieces allow.

    Reads MoveWanted and TurnWanted, seat by seat, in the order asked; answers each with
    PieceMoved or MoveRefused.
    """

    phase = Phase.COLLISION
    reads = (MoveWanted, TurnWanted)

    def __init__(self) -> None:
        self.shapes = self.rules.derive(shapes)

    def process(self, tick: Tick) -> None:
        if requests := self.read():
            for entity, player in players():
                self._answer(
                    tick, player, [wanted for wanted in requests if wanted.player == entity]
                )

    def _answer(self, tick: Tick, player: Player, requests: list[MoveWanted | TurnWanted]) -> None:
        if player.piece is None:
            return
        piece = esper.component_for_entity(player.piece, Piece)
        field = esper.component_for_entity(player.playfield, Playfield)
        shape = self.shapes[piece.kind]
        rows = obstacles(self.rules, field, player)
        for wanted in requests:
            x, y = piece.x, piece.y
            if isinstance(wanted, MoveWanted):
                cause = wanted.cause
                granted = move(rows, field.width, shape, piece, wanted) or cause == "hard_drop"
            else:
                cause = "turn"
                granted = self._turn(rows, field.width, shape, piece, wanted.quarters)
            if granted:
                state = shape.states[piece.rotation]
                resting = not fits(field.rows, field.width, state, piece.x, piece.y - 1)
                bottom = piece.y + state.bottom
                tick.emit(
                    PieceMoved(wanted.player, cause, piece.x - x, piece.y - y, bottom, resting)
                )
            else:
                tick.emit(MoveRefused(wanted.player, cause))

    def _turn(
        self, rows: Sequence[int], width: int, shape: Shape, piece: Piece, quarters: int
    ) -> bool:
        if quarters == 2 and not self.settings.flips:
            return False
        may_rise = piece.lifts < self.settings.lifts
        kick = find_kick(rows, width, shape, piece.rotation, quarters, piece.x, piece.y, may_rise)
        if kick is None:
            return False
        piece.kick, dx, dy = kick
        piece.x += dx
        piece.y += dy
        piece.rotation = (piece.rotation + quarters) % 4
        piece.flipped = quarters == 2
        piece.lifts += dy > 0
        return True


def move(rows: Sequence[int], width: int, shape: Shape, piece: Piece, wanted: MoveWanted) -> bool:
    state = shape.states[piece.rotation]
    dx = shift_distance(rows, width, state, piece.x, piece.y, wanted.dx) if wanted.dx else 0
    fall = drop_distance(rows, state, piece.x + dx, piece.y, -wanted.dy) if wanted.dy < 0 else 0
    if not (dx or fall):
        return False
    piece.x += dx
    piece.y -= fall
    piece.kick = None
    return True
