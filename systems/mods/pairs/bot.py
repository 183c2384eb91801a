"""The bot's judge: it builds a chain of a few links, and sets it off."""

from itertools import pairwise

from components import Garbage, Playfield
from ecs_tetris import Rules, single
from ecs_tetris.stacking import Placement

from .settings import PairsSettings
from .stack import (
    COLOURS,
    Columns,
    Point,
    columns_of,
    doomed,
    entrance,
    every_cell,
    find_groups,
    pile,
)

LOSS = -1_000_000
FIRED = 3000  # Each link of a chain that is long enough.
WASTED = -250  # Each link of one that is set off too early.
READY = 300  # Each link of a chain that could be set off next.
TOUCH = 25  # Two blobs in one group.
BUMP = -8  # A step between two columns.
CROWDED = -120  # A blob near the entrance.


def judge(rules: Rules, placement: Placement) -> int:
    """A bot aims for a link more every three levels, and for less when it is short of room."""
    field, least = single(Playfield), rules[PairsSettings].group
    before = columns_of(field)
    columns, links = play_out(*pile(before, placement.cells, placement.shape.squares), least)
    x, top = entrance(field)
    if len(columns[x]) > top:
        return LOSS
    threat = sum(attack.lines for attack in single(Garbage).pending)
    room = field.width * field.height - sum(map(len, before)) - threat
    aim = 1 + placement.level // 3
    if room < 2 * field.width:
        aim = 1
    elif room < 4 * field.width or threat >= field.width:
        aim = min(aim, 2)
    worth = FIRED * links if links >= aim else WASTED * links
    return worth + READY * longest_ready(columns, least, top) + tidiness(columns, x, top)


def play_out(columns: Columns, moved: list[Point], least: int) -> tuple[Columns, int]:
    """Return the stack after the chain that those blobs set off, and the number of its links."""
    links = 0
    while groups := find_groups(columns, moved, least):
        links += 1
        columns, lowest = columns.copy(), {}
        for x, y in sorted(doomed(columns, groups), reverse=True):
            columns[x] = columns[x][:y] + columns[x][y + 1 :]
            lowest[x] = y
        moved = [(x, y) for x, low in lowest.items() for y in range(low, len(columns[x]))]
    return columns, links


def longest_ready(columns: Columns, least: int, top: int) -> int:
    """Return the links of the longest chain that one or two more blobs would set off."""
    longest = 0
    for x, column in enumerate(columns):
        if (y := len(column)) >= top:
            continue
        near = column[-1:] + "".join(other[y : y + 1] for other in columns[max(x - 1, 0) : x + 2])
        for colour in COLOURS:
            if colour in near:
                more = columns.copy()
                more[x] += colour * 2
                longest = max(longest, play_out(more, [(x, y)], least)[1])
    return longest


def tidiness(columns: Columns, entrance_x: int, top: int) -> int:
    """Return how well like colours lie together, and how low and even the stack is."""
    groups = find_groups(columns, every_cell(columns), 2)
    heights = [len(column) for column in columns]
    worth = TOUCH * sum(len(group.cells) * (len(group.cells) - 1) // 2 for group in groups)
    worth += BUMP * sum((a - b) ** 2 for a, b in pairwise(heights))
    for x, height in enumerate(heights):
        worth += CROWDED * max(height - top + 3 - min(abs(x - entrance_x), 2), 0) ** 2
    return worth
