"""Grants or refuses every move."""

from collections.abc import Sequence

import esper

from components import MoveRefused, MoveWanted, Piece, PieceMoved, Player, Playfield, TurnWanted
from ecs_tetris import Phase, System, Tick, query, single
from ecs_tetris.stacking import (
    PieceSettings,
    Shape,
    drop_distance,
    find_kick,
    fits,
    obstacles,
    shapes,
    shift_distance,
)


class Collision(System[PieceSettings]):
    """Moves and turns each piece as far as walls, squares and other pieces allow.

    It answers seat by seat, and each seat's requests in the order in which they were made.
    If another system refuses its `PieceMoved`, a move is taken back, and tried a cell shorter.
    """

    phase = Phase.COLLISION
    reads = (MoveWanted, TurnWanted)
    emits = (PieceMoved, MoveRefused)
    reactive = True

    def __init__(self) -> None:
        self.shapes = self.rules.derive(shapes)

    def process(self, tick: Tick) -> None:
        requests = self.read()
        for entity, player in query(Player):
            if player.piece is None:
                continue
            piece = esper.component_for_entity(player.piece, Piece)
            rows = obstacles(self.rules, single(Playfield), player)
            for wanted in requests:
                match wanted:
                    case MoveWanted() | TurnWanted() if wanted.player == entity:
                        self._answer(tick, piece, rows, wanted)

    def _answer(
        self, tick: Tick, piece: Piece, rows: Sequence[int], wanted: MoveWanted | TurnWanted
    ) -> None:
        field, shape, player = single(Playfield), self.shapes[piece.kind], wanted.player
        x, y = piece.x, piece.y
        turned = piece.rotation, piece.kick, piece.flipped, piece.lifts, piece.kicked_by
        match wanted:
            case MoveWanted():
                cause = wanted.cause
                granted = move(rows, field.width, shape, piece, wanted) or cause == "hard_drop"
            case TurnWanted():
                cause = "turn"
                granted = self._turn(rows, field.width, shape, piece, wanted.quarters)
        if not granted:
            tick.emit(MoveRefused(player, cause))
            return
        state, dx, dy = shape.states[piece.rotation], piece.x - x, piece.y - y
        resting = not fits(field.rows, field.width, state, piece.x, piece.y - 1)
        if tick.emit(PieceMoved(player, cause, dx, dy, piece.y + state.bottom, resting)):
            return
        piece.x, piece.y = x, y
        piece.rotation, piece.kick, piece.flipped, piece.lifts, piece.kicked_by = turned
        if cause != "turn" and max(abs(dx), abs(dy)) > 1:
            self._answer(tick, piece, rows, MoveWanted(player, shorter(dx), shorter(dy), cause))
        tick.emit(MoveRefused(player, cause, by_rule=True))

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
        # The first release judged a spin by the number of its kick, and its replays still do.
        if self.rules.revision >= 2:
            piece.kicked_by = dx, dy
        piece.x += dx
        piece.y += dy
        piece.rotation = (piece.rotation + quarters) % 4
        piece.flipped = quarters == 2
        piece.lifts += dy > 0
        return True


def shorter(distance: int) -> int:
    return distance - (distance > 0) + (distance < 0)


def move(rows: Sequence[int], width: int, shape: Shape, piece: Piece, wanted: MoveWanted) -> bool:
    """Shift and drop a piece as far as there is room. Return whether it moved at all."""
    state = shape.states[piece.rotation]
    dx = shift_distance(rows, width, state, piece.x, piece.y, wanted.dx) if wanted.dx else 0
    fall = drop_distance(rows, state, piece.x + dx, piece.y, -wanted.dy) if wanted.dy < 0 else 0
    if not (dx or fall):
        return False
    piece.x += dx
    piece.y -= fall
    piece.kick = None
    return True
