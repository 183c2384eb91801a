"""Finds the groups in a stack of blobs, for the rules, the look and the bot alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import esper

from components import Playfield, Square

COLOURS = "RYLB"
"""Red, yellow, lime and blue. A square of any other kind is garbage."""

Point = tuple[int, int]
Columns = list[str]
"""A stack at rest: the kinds in each column, from the floor up."""


class Group(NamedTuple):
    colour: str
    cells: tuple[Point, ...]


def columns_of(field: Playfield) -> Columns:
    columns = [""] * field.width
    for row in field.squares:
        for x, square in row.items():
            columns[x] += esper.component_for_entity(square, Square).kind
    return columns


def every_cell(columns: Columns) -> list[Point]:
    return [(x, y) for x, column in enumerate(columns) for y in range(len(column))]


def pile(columns: Columns, cells: Sequence[Point], kinds: str) -> tuple[Columns, list[Point]]:
    """Return the stack once blobs have fallen onto it from those cells, and where each lands."""
    columns, landed = columns.copy(), list(cells)
    for index in sorted(range(len(cells)), key=cells.__getitem__):
        x = cells[index][0]
        landed[index] = x, len(columns[x])
        columns[x] += kinds[index]
    return columns, landed


def find_groups(columns: Columns, cells: Iterable[Point], least: int) -> list[Group]:
    """Return the groups of at least that many blobs that those cells are part of."""
    groups: list[Group] = []
    seen: set[Point] = set()
    for start in cells:
        colour = columns[start[0]][start[1]]
        if start in seen or colour not in COLOURS:
            continue
        seen.add(start)
        group = [start]
        for cell in group:
            for x, y in neighbours(columns, *cell):
                if columns[x][y] == colour and (x, y) not in seen:
                    seen.add((x, y))
                    group.append((x, y))
        if len(group) >= least:
            groups.append(Group(colour, tuple(sorted(group))))
    return groups


def doomed(columns: Columns, groups: Iterable[Group]) -> set[Point]:
    """Return the cells of those groups, and of the garbage that touches them."""
    cells = {cell for group in groups for cell in group.cells}
    near = (other for cell in cells for other in neighbours(columns, *cell))
    return cells | {(x, y) for x, y in near if columns[x][y] not in COLOURS}


def neighbours(columns: Columns, x: int, y: int) -> list[Point]:
    """Return the filled cells that touch a filled cell."""
    found = [(x, y - 1)] if y else []
    if y + 1 < len(columns[x]):
        found.append((x, y + 1))
    if x and y < len(columns[x - 1]):
        found.append((x - 1, y))
    if x + 1 < len(columns) and y < len(columns[x + 1]):
        found.append((x + 1, y))
    return found


def entrance(field: Playfield) -> Point:
    """Return the cell through which pairs come in. A blob that stays there ends the game."""
    return (field.width - 1) // 2, field.height - 1
