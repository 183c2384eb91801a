"""Directions and distances, and the step that every beast takes."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

from ecs_tetris import Tick

from .arena import advance, beyond, is_empty, lift, part_at
from .components import Arena, Hero, Spot
from .events import Caught

CLOCKWISE = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
STRAIGHT = CLOCKWISE[::2]
_TURNS = (0, 1, -1, 2, -2, 3, -3, 4)


def preferences(spot: Spot, target: Spot) -> list[Spot]:
    """Return the eight steps, from straight at the target to straight away. Ties go clockwise."""
    (x, y), (to_x, to_y) = spot, target
    toward = CLOCKWISE.index(((to_x > x) - (to_x < x), (to_y > y) - (to_y < y)))
    return [CLOCKWISE[(toward + turn) % 8] for turn in _TURNS]


def distances(
    starts: Iterable[Spot], steps: Sequence[Spot], is_open: Callable[[Spot], bool]
) -> dict[Spot, int]:
    """Return how many steps each cell that can be reached is from the nearest start."""
    found = dict.fromkeys(starts, 0)
    frontier = deque(found)
    while frontier:
        x, y = spot = frontier.popleft()
        for dx, dy in steps:
            if (near := (x + dx, y + dy)) not in found and is_open(near):
                found[near] = found[spot] + 1
                frontier.append(near)
    return found


def catch(tick: Tick, arena: Arena, spot: Spot) -> None:
    lift(arena, spot)
    tick.emit(Caught(spot))


def try_step(tick: Tick, arena: Arena, spot: Spot, step: Spot) -> bool:
    """A beast takes that step, if the cell is empty or holds the player."""
    there = beyond(spot, step)
    if part_at(arena, there, Hero):
        catch(tick, arena, there)
    if not is_empty(arena, there):
        return False
    advance(arena, spot, step)
    return True
