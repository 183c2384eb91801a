"""Rows rise from below."""

import esper

from components import (
    LinesCleared,
    Piece,
    Player,
    Playfield,
    RiseWanted,
    Rising,
    RowsRisen,
    SquaresSettled,
    ToppedOut,
)
from ecs_tetris import Phase, System, Tick, query, single
from ecs_tetris.stacking import fits, obstacles, raise_rows, rising_is_held, shapes


class Rise(System):
    """Pushes garbage rows in under the stack, once no turn is held up."""

    phase = Phase.SPAWN
    reads = (RiseWanted,)
    emits = (RowsRisen, ToppedOut)

    def process(self, tick: Tick) -> None:
        rising = single(Rising)
        if self.inbox:
            rising.wanted += self.read(RiseWanted)
        if rising.wanted and not rising_is_held():
            field = single(Playfield)
            holes = [
                hole(tick, field, wanted) for wanted in rising.wanted for _ in range(wanted.rows)
            ]
            rising.wanted = []
            contained = raise_rows(field, holes)
            tick.emit(RowsRisen(len(holes)))
            if not contained:
                tick.emit(ToppedOut("top_out"))


def hole(tick: Tick, field: Playfield, wanted: RiseWanted) -> int:
    return (
        tick.random("rise").below(field.width) if wanted.hole is None else wanted.hole % field.width
    )


class Lift(System):
    """Raises a falling piece clear of squares that have moved into it."""

    phase = Phase.SPAWN
    reads = (RowsRisen, LinesCleared, SquaresSettled)
    emits = (ToppedOut,)
    reactive = True

    def process(self, tick: Tick) -> None:
        self.read()
        field = single(Playfield)
        for _, player in query(Player):
            if player.piece is not None:
                piece = esper.component_for_entity(player.piece, Piece)
                state = self.rules.derive(shapes)[piece.kind].states[piece.rotation]
                rows = obstacles(self.rules, field, player)
                heights = range(piece.y, len(rows))
                y = next((y for y in heights if fits(rows, field.width, state, piece.x, y)), None)
                if y is None:
                    tick.emit(ToppedOut("top_out"))
                elif y != piece.y:
                    piece.y, piece.kick = y, None
