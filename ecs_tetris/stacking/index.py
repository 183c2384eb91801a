"""The only functions that change locked squares, so that the index always equals the entities."""

from collections.abc import Iterable, Sequence

import esper

from components import GARBAGE, Cell, Playfield, Square


def square_at(field: Playfield, x: int, y: int) -> int | None:
    """Return the locked square in a cell. There is none outside the playfield."""
    return field.squares[y].get(x) if 0 <= y < len(field.squares) else None


def stack_height(field: Playfield) -> int:
    """Return the number of rows up to the highest locked square."""
    height = len(field.rows)
    while height and not field.rows[height - 1]:
        height -= 1
    return height


def place_square(field: Playfield, square: int, x: int, y: int) -> None:
    """Lock a square entity into an empty cell."""
    if not (0 <= x < field.width and 0 <= y < len(field.rows)) or x in field.squares[y]:
        raise ValueError(f"cell ({x}, {y}) is filled, or outside the playfield")
    field.rows[y] |= 1 << x
    field.squares[y][x] = square
    esper.add_component(square, Cell(x, y))


def add_square(field: Playfield, kind: str, x: int, y: int) -> int:
    """Make a new locked square in an empty cell."""
    square = esper.create_entity(Square(kind))
    place_square(field, square, x, y)
    return square


def take_square(field: Playfield, x: int, y: int) -> int:
    """Take a square out of its cell, to place it somewhere else."""
    square = field.squares[y].pop(x)
    field.rows[y] ^= 1 << x
    esper.remove_component(square, Cell)
    return square


def delete_square(field: Playfield, x: int, y: int) -> None:
    """Empty a cell, if anything is in it."""
    if square_at(field, x, y) is not None:
        esper.delete_entity(take_square(field, x, y), immediate=True)


def remove_rows(field: Playfield, rows: Iterable[int]) -> None:
    """Delete rows with their squares. Those above them come down."""
    doomed = sorted(set(rows), reverse=True)
    for y in doomed:
        del field.rows[y]
        for square in field.squares.pop(y).values():
            esper.delete_entity(square, immediate=True)
        field.rows.append(0)
        field.squares.append({})
    if doomed:
        _renumber(field, doomed[-1])


def move_row(field: Playfield, old: int, new: int) -> None:
    """Move a row to another height. The rows in between close up."""
    field.rows.insert(new, field.rows.pop(old))
    field.squares.insert(new, field.squares.pop(old))
    _renumber(field, min(old, new))


def raise_rows(field: Playfield, holes: Sequence[int]) -> bool:
    """Push in a garbage row from below for each hole, the first ending up highest.

    Returns False if that pushed squares through the ceiling, where they are lost.
    """
    contained = True
    for hole in holes:
        contained &= not field.rows.pop()
        for square in field.squares.pop().values():
            esper.delete_entity(square, immediate=True)
        field.rows.insert(0, 0)
        field.squares.insert(0, {})
        for x in range(field.width):
            if x != hole:
                add_square(field, GARBAGE, x, 0)
    _renumber(field, 0)
    return contained


def _renumber(field: Playfield, lowest: int) -> None:
    for y in range(lowest, len(field.squares)):
        if field.rows[y]:
            for square in field.squares[y].values():
                esper.component_for_entity(square, Cell).y = y
