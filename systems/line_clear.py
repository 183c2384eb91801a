"""Full rows go, in two steps, so that a mod can edit `FullRows` in between."""

import esper

from components import (
    GARBAGE,
    FullRows,
    FullRowsFound,
    LinesCleared,
    Playfield,
    Square,
    SquaresSettled,
)
from ecs_tetris import Phase, System, Tick
from ecs_tetris.stacking import playfield, remove_rows


class FindFullRows(System):
    """Lists the full rows whenever squares have settled.

    Reads SquaresSettled; emits FullRowsFound.
    """

    phase = Phase.CLEAR
    reads = (SquaresSettled,)

    def process(self, tick: Tick) -> None:
        if not (events := self.read(SquaresSettled)):
            return
        field = esper.component_for_entity(playfield(), Playfield)
        full = (1 << field.width) - 1
        if full in field.rows:
            rows = [y for y, row in enumerate(field.rows) if row == full]
            esper.component_for_entity(playfield(), FullRows).rows = rows
            fillers = [event for event in events if any(y in rows for _, y in event.cells)]
            tick.emit(FullRowsFound((fillers or events)[-1].player))


class RemoveFullRows(System):
    """Removes the listed rows, and brings down those above.

    Reads FullRowsFound; emits LinesCleared.
    """

    phase = Phase.CLEAR
    reads = (FullRowsFound,)

    def process(self, tick: Tick) -> None:
        for found in self.read(FullRowsFound):
            field = esper.component_for_entity(playfield(), Playfield)
            listed = esper.component_for_entity(playfield(), FullRows)
            rows, listed.rows = tuple(sorted(set(listed.rows))), []
            if rows:
                garbage = sum(has_garbage(field, y) for y in rows)
                remove_rows(field, rows)
                tick.emit(LinesCleared(found.player, rows, garbage, perfect=not any(field.rows)))


def has_garbage(field: Playfield, y: int) -> bool:
    squares = field.squares[y].values()
    return any(esper.component_for_entity(square, Square).kind == GARBAGE for square in squares)
