"""The board's index: what is where, and the only ways to change that."""

from typing import TypeVar

import esper

from components import Cell, Square
from ecs_tetris import query

from .components import Arena, Block, Hero, Spot
from .things import PARTS

T = TypeVar("T")


def hero() -> int:
    return query(Hero)[0][0]


def spot_of(entity: int) -> Spot:
    cell = esper.component_for_entity(entity, Cell)
    return cell.x, cell.y


def in_reading_order(kind: type[T]) -> list[int]:
    """Return the things with that component, row by row from the top left."""
    found = query(Cell, kind)
    return [entity for _, _, entity in sorted((-cell.y, cell.x, e) for e, (cell, _) in found)]


def beyond(spot: Spot, step: Spot) -> Spot:
    return spot[0] + step[0], spot[1] + step[1]


def inside(arena: Arena, spot: Spot) -> bool:
    return 0 <= spot[0] < arena.width and 0 <= spot[1] < arena.height


def is_empty(arena: Arena, spot: Spot) -> bool:
    return spot not in arena.things and inside(arena, spot)


def part_at(arena: Arena, spot: Spot, kind: type[T]) -> T | None:
    """Return a component of the thing in that cell, if there is one and it has one."""
    return esper.try_component(arena.things[spot], kind) if spot in arena.things else None


def add(arena: Arena, kind: str, spot: Spot) -> int:
    entity = arena.things[spot] = esper.create_entity(Square(kind), Cell(*spot), *PARTS[kind]())
    return entity


def remove(arena: Arena, spot: Spot) -> None:
    esper.delete_entity(arena.things.pop(spot), immediate=True)


def lift(arena: Arena, spot: Spot) -> int:
    """Take a thing off the board. It lives on, and its cell says where it was."""
    return arena.things.pop(spot)


def put(arena: Arena, entity: int, spot: Spot) -> None:
    cell = esper.component_for_entity(entity, Cell)
    cell.x, cell.y = spot
    arena.things[spot] = entity


def blocks_ahead(arena: Arena, spot: Spot, step: Spot) -> tuple[int, Spot]:
    """Return how many blocks that can be pushed lie in a row from `spot`, and the cell behind."""
    count, spot = 0, beyond(spot, step)
    while (block := part_at(arena, spot, Block)) and not block.static:
        count, spot = count + 1, beyond(spot, step)
    return count, spot


def advance(arena: Arena, spot: Spot, step: Spot) -> None:
    """Move a thing by one step, and the row of blocks ahead of it into the empty cell behind."""
    count, end = blocks_ahead(arena, spot, step)
    for _ in range(count + 1):
        source = beyond(end, (-step[0], -step[1]))
        put(arena, lift(arena, source), end)
        end = source


def is_backed(arena: Arena, spot: Spot, step: Spot, *, tough: bool = False) -> bool:
    """Say whether what is in that cell would be crushed by a block pushed in with that step."""
    behind = beyond(spot, step)
    if block := part_at(arena, behind, Block):
        return block.static or not tough
    return not tough and not inside(arena, behind)
