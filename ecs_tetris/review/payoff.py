"""Tells a set-up from a mistake, by what the player went on to make of it.

An opener or a tall T-spin set-up looks like damage until it is cashed in, and that can be further
ahead than the bot searches.
"""

from collections.abc import Iterable, Sequence

from ecs_tetris.engine import counted
from ecs_tetris.review.moment import Moment, cleared, full_rows
from ecs_tetris.review.turns import Turn
from ecs_tetris.stacking import clear_name
from ecs_tetris.stacking.text import EMPTY, with_cells

Cells = set[tuple[int, int]]

HORIZON = 24
"""The longest openers pay in their fourth bag."""
_OPENER = 14
"""This many pieces from an empty board are taken for an opener."""
_PERFECT_CLEAR = 10
_SET_UP = 8
"""Later in a game, a piece that roofs nothing is part of a set-up only this near its end."""
_ROOF_ROWS = 2
_TUCKED_CELLS = 2
"""An opener may roof this many cells for a tuck. Anywhere else, a tuck mends a slip."""
_PIECES_A_LINE = 6
"""Spins have paid only if they clear a line for every so many pieces."""


def payoff(turns: Sequence[Turn], index: int, width: int) -> str:
    """Return what the placement led to, such as "a T-spin double, 3 pieces later", or nothing."""
    first = turns[index].moment
    opener = any(not turn.moment.board for turn in turns[max(index - _OPENER + 1, 0) : index + 1])
    squares, covered = set(first.played[0].cells), _covered(first)
    roofs, burned, spun, tucked = bool(covered), False, 0, 0
    for later, turn in enumerate(turns[index : index + HORIZON]):
        step = turn.moment.played[0]
        board = with_cells(turn.moment.board, step.cells, step.kind, width)
        rows = full_rows(board)
        near = any(rows[0] <= y <= rows[-1] + _ROOF_ROWS for _, y in squares) if rows else False
        tucked += len(covered & set(step.cells)) * (step.spin == "none")
        squares, covered = _after(squares, rows), _after(covered - set(step.cells), rows)
        covered = {(x, y) for x, y in covered if any(x == a and y < b for a, b in squares)}
        when = f", {counted(later, 'piece')} later" if later else ""
        if not cleared(board) and (later < _PERFECT_CLEAR or not burned):
            return f"a perfect clear{when}"
        burned |= 0 < len(rows) < 4 and step.spin == "none"
        if step.spin == "full" and rows and not burned:
            spun += len(rows)
            took_part = opener or (near and (roofs or later < _SET_UP))
            mended = tucked > (_TUCKED_CELLS if opener else 0)
            if took_part and not (covered or mended) and spun * _PIECES_A_LINE > later:
                return f"a {clear_name(step.spin, len(rows), step.kind)}{when}"
        squares, covered = ({(x, y + turn.risen) for x, y in each} for each in (squares, covered))
    return ""


def _covered(moment: Moment) -> Cells:
    """Return the empty cells that were open to the sky until the piece was played."""
    cells = moment.played[0].cells
    under = {(x, below) for x, y in cells for below in range(y)} - set(cells)
    rows = moment.board[::-1]
    return {(x, y) for x, y in under if all(row[x] == EMPTY for row in rows[y:])}


def _after(cells: Iterable[tuple[int, int]], rows: Sequence[int]) -> Cells:
    """Return where cells are once those rows have been cleared."""
    return {(x, y - sum(row < y for row in rows)) for x, y in cells if y not in rows}
