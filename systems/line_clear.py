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
from ecs_tetris import Phase, System, Tick, single
from ecs_tetris.stacking import remove_rows


class FindFullRows(System):
    """Lists the full rows whenever squares have settled."""

    phase = Phase.CLEAR
    reads = (SquaresSettled,)
    emits = (FullRowsFound,)
    reactive = True

    def process(self, tick: Tick) -> None:
        events, field = self.read(SquaresSettled), single(Playfield)
        full = (1 << field.width) - 1
        if full in field.rows:
            rows = [y for y, row in enumerate(field.rows) if row == full]
            single(FullRows).rows = rows
            fillers = [event for event in events if any(y in rows for _, y in event.cells)]
            tick.emit(FullRowsFound((fillers or events)[-1].player))


class RemoveFullRows(System):
    """Removes the listed rows, and brings down those above."""

    phase = Phase.CLEAR
    reads = (FullRowsFound,)
    emits = (LinesCleared,)
    reactive = True

    def process(self, tick: Tick) -> None:
        field, listed = single(Playfield), single(FullRows)
        for found in self.read(FullRowsFound):
            rows, listed.rows = tuple(sorted(set(listed.rows))), []
            if rows:
                kinds = tuple(
                    (x, y, esper.component_for_entity(square, Square).kind)
                    for y in rows
                    for x, square in field.squares[y].items()
                )
                garbage = len({y for _, y, kind in kinds if kind == GARBAGE})
                remove_rows(field, rows)
                perfect = not any(field.rows)
                tick.emit(LinesCleared(found.player, rows, garbage, perfect, kinds=kinds))
