"""A whole board: how much room it takes, and its playfield with all that surrounds it."""

from dataclasses import dataclass

from components import Figure
from ecs_tetris.app.ui.scene import Board
from ecs_tetris.terminal.paint import sides
from ecs_tetris.terminal.paint.grid import Box, Grid, Line, Span
from ecs_tetris.terminal.paint.playfield import paint_banner, paint_playfield
from ecs_tetris.terminal.paint.squares import Patch, extent

TIGHT, ROOMY = 8, 12
"""The width of a column beside the playfield. Two tight boards fill 80 columns."""
STANDARD_ROWS = 24
_WIDE = 40
"""On a floor this long, a name leaves enough of it to be seen."""


@dataclass(frozen=True)
class Plan:
    """A board at one size. It needs `width` by `height`, and can use up to `tallest` rows."""

    board: Board
    half: bool
    column: int
    left: int
    """The width of all that is left of the wall."""
    right: int
    field: tuple[int, int]
    footer: tuple[Line, ...]
    under: int
    """Rows from the floor down, without the name."""
    headroom: int
    """The least."""

    @property
    def width(self) -> int:
        return self.left + self.field[0] + 2 + self.right

    @property
    def height(self) -> int:
        return self.headroom + self.field[1] + self.under

    @property
    def name_row(self) -> bool:
        """Its name would like a row of its own."""
        return bool(self.board.name or self.board.detail) and self.field[0] < _WIDE

    @property
    def tallest(self) -> int:
        wanted = extent(0, self.board.view.headroom, self.half)[1]
        return self.height + self.name_row + max(wanted - self.headroom, 0)


def plan_board(grid: Grid, board: Board, column: int, *, half: bool = False) -> Plan:
    view = board.view
    field = extent(view.width, view.height, half)
    meters = [meter.side for meter in view.meters]
    left, right = (
        max(meters.count(side) - 1, 0)
        if not (count := _columns(board, side, field[1]))
        else count * (column + 1) + max(meters.count(side) - 2, 0)
        for side in ("left", "right")
    )
    footer = sides.footer(grid, _figures(board, "bottom"), left + field[0] + 2 + right)
    under = max(meters.count("bottom"), 1) + len(footer)
    # Headroom gives way to the playfield itself. A closed playfield has its frame there.
    squeezed = view.headroom and (board.small or STANDARD_ROWS - 2 <= field[1] <= STANDARD_ROWS)
    return Plan(board, half, column, left, right, field, tuple(footer), under, 0 if squeezed else 1)


def _figures(board: Board, side: str) -> list[Figure]:
    return [figure for figure in board.view.figures if figure.side == side and not board.small]


def _columns(board: Board, side: str, rows: int) -> int:
    """Figures share the column of the panels if they can, and else get one further out."""
    panels = 0 if board.small else sides.panels_height(sides.panels_on(board.view, side))
    figures = 2 * len(_figures(board, side))
    return bool(panels) + bool(figures) if panels + figures > rows else bool(panels + figures)


def paint_board(grid: Grid, plan: Plan, box: Box) -> Patch:
    """`box` is as wide as the plan, and from its `height` to its `tallest`."""
    board, view = plan.board, plan.board.view
    named = plan.name_row and box.height > plan.height
    patch = Patch(box.x + plan.left + 1, box.bottom - plan.under - named, plan.half)
    field = patch.box(view.width, view.height)
    paint_playfield(grid, patch, board, field.y - box.y)
    if not board.small:
        free = _side(grid, plan, field, box, "left")
        _side(grid, plan, field, box, "right")
        grid.lines(box.trim(top=box.height - named - len(plan.footer)), plan.footer, "^")
        if not board.covered:
            sides.paint_captions(grid, free, field, view.captions, framed=not view.headroom)
    margin = min(plan.left, plan.right) + 1
    line = Box(field.x - margin, field.bottom, field.width + 2 * margin, 1)
    _nameplate(grid, line._replace(y=box.bottom - 1) if named else line, board, pad=not named)
    if board.banner:
        paint_banner(grid, field, board.banner)
    return patch


def _side(grid: Grid, plan: Plan, field: Box, box: Box, side: str) -> Box:
    """Returns the room between its panels and its figures."""
    count, pitch = _columns(plan.board, side, field.height), plan.column + 1
    if not count:
        return Box(0, 0, 0, 0)
    x, inward = (box.x, pitch) if side == "left" else (box.right - plan.column, -pitch)
    outer = Box(x, field.y, plan.column, field.height)
    room = sides.paint_panels(grid, outer._replace(x=x + inward * (count - 1)), plan.board, side)
    figures = _figures(plan.board, side)
    return sides.paint_figures(
        grid, room if count == 1 else outer, figures, ">" if side == "left" else "<"
    )


def _nameplate(grid: Grid, line: Box, board: Board, *, pad: bool) -> None:
    theme = grid.theme
    name = grid.medium.shorten(board.name, line.width - 2 * pad)
    spans = [Span(name, theme.muted if board.out else theme.text, bold=True)] if name else []
    joint = " · " if name else ""
    room = line.width - 2 * pad - grid.measure(spans) - len(joint)
    if board.detail and room >= min(grid.medium.width(board.detail), 8):
        spans.append(Span(joint + grid.medium.shorten(board.detail, room), theme.muted))
    if spans:
        space = [Span(" ")] if pad and grid.measure(spans) + 4 <= line.width else []
        grid.write(line, [*space, *spans, *space], "^")
