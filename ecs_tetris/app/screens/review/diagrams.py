"""Draws lines of play from a moment, one placement at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs_tetris.app.ui.pictures import LETTERS
from ecs_tetris.app.ui.scene import Diagram
from ecs_tetris.engine import Rules
from ecs_tetris.review import VERDICTS, Moment, Step
from ecs_tetris.review.moment import cleared, full_rows
from ecs_tetris.stacking import PlayfieldSettings, clear_name, shapes, square_kinds
from ecs_tetris.stacking.text import EMPTY, with_cells

COLOURS = dict(zip(VERDICTS, ("green", "cyan", "yellow", "orange", "red"), strict=True))
_FEWEST_ROWS = 12


class Line(NamedTuple):
    title: str
    colour: str
    steps: Sequence[Step]


def diagrams(rules: Rules, moment: Moment, at: int, *lines: Line) -> tuple[Diagram, ...]:
    """Show each line's placement of that index, or its last, all at one size."""
    cells = (cell for line in lines for step in line.steps for cell in step.cells)
    top = max((len(moment.board), *(y + 1 for _, y in cells)))
    rows = max(top + 1, min(_FEWEST_ROWS, rules[PlayfieldSettings].height))
    return tuple(_diagram(rules, moment, at, line, rows) for line in lines)


def _diagram(rules: Rules, moment: Moment, at: int, line: Line, rows: int) -> Diagram:
    """The rows that the placement fills are still there."""
    width = rules[PlayfieldSettings].width
    board, hold, queue = moment.board, moment.hold, moment.queue
    shown, words = line.steps[: at + 1], []
    for step in shown:
        board = with_cells(cleared(board), step.cells, step.kind, width)
        words = [] if step.kind == queue[:1] else ["Hold"]
        if words:
            hold, queue = queue[:1], queue if hold else queue[1:]
        queue = queue[1:]
    if shown and (lines := len(full_rows(board))):
        name = clear_name(shown[-1].spin, lines, shown[-1].kind)
        words.append(name if cleared(board) else "Perfect clear")
    return Diagram(
        line.title,
        " · ".join(words),
        line.colour,
        _picture(rules, (*[EMPTY * width] * (rows - len(board)), *board)),
        shown[-1].cells if shown else (),
        _piece(rules, hold) if hold else "",
        tuple(_piece(rules, kind) for kind in queue),
    )


def _picture(rules: Rules, rows: Sequence[str]) -> str:
    kinds = rules.derive(square_kinds)
    letters = {name: LETTERS.get(kind.colour, "W") for name, kind in kinds.items()}
    return "/".join("".join(c if c == EMPTY else letters.get(c, "W") for c in row) for row in rows)


def _piece(rules: Rules, kind: str) -> str:
    shape = rules.derive(shapes).get(kind)
    if shape is None:
        return ""
    state = shape.states[0]
    cells = tuple((x - state.left, y - state.bottom) for x, y in state.cells)
    return _picture(rules, with_cells((), cells, kind, state.right - state.left + 1))
