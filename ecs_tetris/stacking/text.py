"""Boards and pieces as text and JSON: rows from the top down, `.` for an empty cell."""

from collections.abc import Collection, Iterable, Sequence

import esper

from components import Piece, Placed, Playfield, Square
from ecs_tetris.engine import UserError
from ecs_tetris.stacking.index import add_square, stack_height
from ecs_tetris.stacking.movement import cells_of
from ecs_tetris.stacking.shape import Shape

EMPTY = "."


def board_text(field: Playfield) -> list[str]:
    """Return the locked squares, without the empty rows at the top."""
    return [
        "".join(
            esper.component_for_entity(row[x], Square).kind if x in row else EMPTY
            for x in range(field.width)
        )
        for row in reversed(field.squares[: stack_height(field)])
    ]


def with_cells(
    board: Sequence[str], cells: Iterable[Sequence[int]], letter: str, width: int
) -> tuple[str, ...]:
    """Return a board with a letter in those cells, and with more rows if they lie above it."""
    rows = [list(row) for row in reversed(board)]
    for x, y in cells:
        rows += [[EMPTY] * width for _ in range(len(rows), y + 1)]
        rows[y][x] = letter
    return tuple("".join(row) for row in reversed(rows))


def fill_board(field: Playfield, rows: Sequence[str], kinds: Collection[str]) -> None:
    """Add the squares of a board written as text to an empty playfield."""
    if len(rows) > len(field.rows):
        raise UserError(f"the board has {len(rows)} rows; give at most {len(field.rows)}")
    for number, row in enumerate(rows, 1):
        if len(row) != field.width:
            raise UserError(
                f"row {number} of the board has {len(row)} cells, but the playfield is "
                f"{field.width} wide; mend the row, or set playfield.width"
            )
        for x, kind in enumerate(row):
            if kind in kinds:
                add_square(field, kind, x, len(rows) - number)
            elif kind != EMPTY:
                raise UserError(
                    f"row {number} of the board has {kind!r}; "
                    f"use {EMPTY} for an empty cell, or one of {''.join(sorted(kinds))}"
                )


def describe_piece(shape: Shape, piece: Piece) -> dict[str, object]:
    cells = sorted([x, y] for x, y in cells_of(shape, piece))
    return {"kind": piece.kind, "rotation": piece.rotation, "cells": cells}


def box_of(shape: Shape, placed: Placed) -> tuple[int, int] | None:
    """Return where the box of a piece is that covers those cells; None if it cannot cover them."""
    if placed.cells and 0 <= placed.rotation < 4:
        cells = shape.states[placed.rotation].cells
        (x, y), (dx, dy) = min(placed.cells), min(cells)
        if sorted((x - dx + cx, y - dy + cy) for cx, cy in cells) == sorted(placed.cells):
            return x - dx, y - dy
    return None


def by_seat(key: str, values: Sequence[object]) -> dict[str, object]:
    """Return keys of the state object for a value that each seat has: `hold`, then `hold_1`."""
    return {f"{key}_{seat}" if seat else key: value for seat, value in enumerate(values)}
