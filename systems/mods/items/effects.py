"""What each item does to the board that it lands on. None of it counts as a clear or an attack."""

from collections.abc import Callable

import esper

from components import GARBAGE, Player, Playfield, RiseWanted, Speed, SquaresSettled
from ecs_tetris import TICKS_PER_SECOND, Phase, Stream, System, Tick, query, single
from ecs_tetris.stacking import (
    add_square,
    place_square,
    playfield,
    remove_rows,
    stack_height,
    take_square,
)

from .data import ItemLanded, ItemName, Rush, StackChanged

QUAKE_ROWS, RUBBLE_SQUARES, JUNK_ROWS, SWEEP_ROWS = 4, 3, 2, 3
RUSH_TICKS = 8 * TICKS_PER_SECOND
RUSH_MICROS_PER_ROW = 50_000

Cells = list[tuple[int, int]]


def quake(field: Playfield, stream: Stream) -> Cells:
    """Shift the top rows a cell, in turns left and right. They wrap around at the walls."""
    top, dx = stack_height(field), stream.choice((-1, 1))
    rows = range(max(top - QUAKE_ROWS, 0), top)
    for y in rows:
        squares = {x: take_square(field, x, y) for x in sorted(field.squares[y])}
        for x, square in squares.items():
            place_square(field, square, (x + dx) % field.width, y)
        dx = -dx
    return _filled(field, rows)


def rubble(field: Playfield, stream: Stream) -> Cells:
    """Drop squares on some columns, but never above the playfield or so as to fill a row."""
    cells: Cells = []
    for x in stream.shuffled(range(field.width)):
        y = max((y + 1 for y, row in enumerate(field.squares) if x in row), default=0)
        fits = y < field.height and len(field.squares[y]) < field.width - 1
        if fits and len(cells) < RUBBLE_SQUARES:
            add_square(field, GARBAGE, x, y)
            cells.append((x, y))
    return cells


def sweep(field: Playfield, stream: Stream) -> Cells:
    """Take away the bottom rows."""
    cells = _filled(field, range(SWEEP_ROWS))
    remove_rows(field, range(SWEEP_ROWS))
    return cells


def landslide(field: Playfield, stream: Stream) -> Cells:
    """Let every square fall as far as it can, and take away the rows that this fills."""
    for x in range(field.width):
        column = [take_square(field, x, y) for y, row in enumerate(field.squares) if x in row]
        for y, square in enumerate(column):
            place_square(field, square, x, y)
    full = [y for y, row in enumerate(field.squares) if len(row) == field.width]
    cells = _filled(field, range(len(full)))
    remove_rows(field, full)
    return cells


def _filled(field: Playfield, rows: range) -> Cells:
    return [(x, y) for y in rows for x in sorted(field.squares[y])]


RESHAPERS: dict[ItemName, Callable[[Playfield, Stream], Cells]] = {
    "quake": quake,
    "rubble": rubble,
    "sweep": sweep,
    "landslide": landslide,
}


class ReshapeStack(System):
    """Applies the items that move, add or remove squares."""

    phase = Phase.GARBAGE
    after = ("land_items",)
    reads = (ItemLanded,)
    emits = (StackChanged, SquaresSettled, RiseWanted)
    reactive = True

    def process(self, tick: Tick) -> None:
        field, stream = single(Playfield), tick.random("items.effects")
        for landed in self.read(ItemLanded):
            if landed.item == "junk":
                tick.emit(RiseWanted(JUNK_ROWS, stream.below(field.width)))
            elif reshape := RESHAPERS.get(landed.item):
                tick.emit(StackChanged(landed.item, tuple(reshape(field, stream))))
                # This has a falling piece lifted clear of any squares that have moved into it.
                tick.emit(SquaresSettled(query(Player)[0][0], ()))


class RushPieces(System):
    """Makes pieces fall fast for a while after a rush has landed. A second one starts it again."""

    phase = Phase.INPUT
    after = ("speed",)
    reads = (ItemLanded,)

    def start(self, tick: Tick) -> None:
        esper.add_component(playfield(), Rush())

    def process(self, tick: Tick) -> None:
        rush = single(Rush)
        if any(landed.item == "rush" for landed in self.read(ItemLanded)):
            rush.ticks_left = RUSH_TICKS
        if rush.ticks_left:
            rush.ticks_left -= 1
            for _, speed in query(Speed):
                speed.micros_per_row = min(speed.micros_per_row, RUSH_MICROS_PER_ROW)

    def report(self) -> dict[str, object]:
        return {"rush": single(Rush).ticks_left}
