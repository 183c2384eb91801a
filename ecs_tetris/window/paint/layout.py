"""Works out where boards and their parts go.

A board is measured in units, a twentieth of a standard playfield's height, so that panels and
text keep their size beside a playfield of any number of cells.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from components import Figure, Hud, View
from ecs_tetris.app.ui.scene import Board
from ecs_tetris.window.paint.geometry import Box

STANDARD_HEIGHT = 20.0
GUTTER = 0.85
"""The gutter between the playfield and a column has room for the frame and a meter."""
PANEL_TITLE = 1.15
SLOT = 2.5
PANEL_GAP = 0.4
FIGURE = 1.8
LESSER_FIGURE, LEAD_FIGURE = 1.45, 2.55
"""Where one figure leads, the others and it take these heights."""
FOOTER = 2.1
NAMEPLATE = 1.5
_WIDE_COLUMN, _SLIM_COLUMN = 5.0, 3.5
_REACH = 3.2
"""Where there is room, a leading figure reaches this far beyond its column."""
_SMALL_SHARE = 0.33
"""Where room is short, others' boards get this share of the size of one's own."""


class Shape(NamedTuple):
    """A shape holds all that the layout of a board depends on. It stays the same through a game."""

    width: int
    height: int
    headroom: int
    small: bool
    sides: bool
    """There are panels or figures beside the playfield."""
    footer: bool
    tray: bool
    """There are panels below the playfield."""
    named: bool
    """A name stands below it."""
    led: bool = False
    metered: bool = False
    """A meter lies along its floor."""

    @property
    def cell(self) -> float:
        return min(STANDARD_HEIGHT / self.height, 44 / self.width, 2.5)

    @property
    def body(self) -> float:
        return STANDARD_HEIGHT if self.sides else self.height * self.cell

    @property
    def above(self) -> float:
        return max(self.headroom * self.cell - (self.body - self.height * self.cell), 0.3)

    @property
    def below(self) -> float:
        plate = NAMEPLATE * (2.6 if self.small else 1) if self.named else 0
        footer = FOOTER if self.footer else 0
        tray = PANEL_TITLE + SLOT + 2 * PANEL_GAP if self.tray else 0
        return (1.1 if self.metered else 0.45) + tray + footer + plate

    def size(self, column: float = _SLIM_COLUMN) -> tuple[float, float]:
        flank = GUTTER + (column if self.sides else 0) + 0.25
        return self.width * self.cell + 2 * flank, self.above + self.body + self.below

    def unit(self, width: float, height: float) -> float:
        across, down = self.size()
        return min(width / across, height / down)


class BoardLayout(NamedTuple):
    """A layout says where a board's parts are, in pixels."""

    unit: float
    cell: int
    field: Box
    left: Box
    right: Box
    below: Box
    whole: Box
    named: bool = True
    """The name goes below the playfield, and not above the left column."""

    def cell_box(self, x: float, y: float, width: float = 1, height: float = 1) -> Box:
        cell, field = self.cell, self.field
        return Box(
            field.x + x * cell, field.bottom - (y + height) * cell, width * cell, height * cell
        )


def panel_height(slots: int) -> float:
    return PANEL_TITLE + SLOT * max(slots, 1) + PANEL_GAP


def figures_by_side(view: View) -> dict[str, list[Figure]]:
    """Figures that do not fit under a side's panels cross over; failing that, all go below."""
    panels = tuple([(panel.side, panel.slots) for panel in view.panels])
    return _placed(tuple(view.figures), view.hud, panels)


@lru_cache(maxsize=16)
def _placed(
    figures: tuple[Figure, ...], hud: Hud, panels: tuple[tuple[str, int], ...]
) -> dict[str, list[Figure]]:
    placed: dict[str, list[Figure]] = {"left": [], "right": [], "bottom": []}
    shown = hud.shown(list(figures))
    for figure in shown:
        placed.get(figure.side, placed["left"]).append(figure)
    lead = lead_of(hud, placed["left"])
    room = {}
    for side in ("left", "right"):
        used = sum(panel_height(slots) + PANEL_GAP for where, slots in panels if where == side)
        used += LEAD_FIGURE if lead and side == "left" else 0
        room[side] = max(int((STANDARD_HEIGHT - used) / (LESSER_FIGURE if lead else FIGURE)), 0)
    del placed["left"][len(placed["left"]) - len(lead) :]
    if len(placed["left"]) + len(placed["right"]) > room["left"] + room["right"]:
        return {"left": [], "right": [], "bottom": shown}
    for side, other in (("left", "right"), ("right", "left")):
        placed[other] += placed[side][room[side] :]
        del placed[side][room[side] :]
    placed["left"] += lead
    return placed


def lead_of(hud: Hud, left: list[Figure]) -> list[Figure]:
    """Returns the figure that leads, which stands at the foot of the left column, or none."""
    return [figure for figure in left[-1:] if hud.lead and figure.id == hud.lead]


def shape_of(board: Board, alone: bool = False) -> Shape:
    """A board that is `alone` has its name beside its headroom, and so can be taller."""
    view = board.view
    placed = {} if board.small else figures_by_side(view)
    used = {side for side, figures in placed.items() if figures}
    panels = {panel.side for panel in view.panels if not board.small}
    sides = bool((used | panels) - {"bottom"})
    return Shape(
        max(view.width, 1),
        max(view.height, 1),
        view.headroom,
        board.small,
        sides=sides,
        footer="bottom" in used,
        tray="bottom" in panels,
        named=bool(board.name or board.detail) and not (alone and sides and view.headroom > 2),
        led=bool(lead_of(view.hud, placed.get("left", []))),
        metered=any(meter.side == "bottom" for meter in view.meters),
    )


@lru_cache(maxsize=16)
def arrange_boards(shapes: tuple[Shape, ...], area: Box) -> tuple[BoardLayout, ...]:
    """Makes players' own boards as large as can be, with the small ones beside or above them."""
    own = [shape for shape in shapes if not shape.small]
    others = [shape for shape in shapes if shape.small]
    if not own or not others:
        return tuple(_grid(list(shapes), area))

    def score(split: tuple[Box, Box]) -> tuple[float, float]:
        large, small = _best_grid(own, split[0])[0], _best_grid(others, split[1])[0]
        return min(large, small / _SMALL_SHARE), min(small, large * 0.8)

    splits = []
    for step in range(8, 40):
        across, down = area.width * step / 50, area.height * step / 50
        splits.append((area.trim(right=across), area.trim(left=area.width - across)))
        splits.append((area.trim(top=down), area.trim(bottom=area.height - down)))
    own_area, other_area = max(splits, key=score)
    if own_area.y == other_area.y:
        # Close ranks, or a wide window would leave the two groups far apart.
        used = sum(_spread(_grid(*group)) for group in ((own, own_area), (others, other_area)))
        gap = min((area.width - used) / 3, area.height / 30)
        first = _spread(_grid(own, own_area)) + gap
        both = area.centred(used + 2 * gap, area.height)
        own_area, other_area = both.trim(right=both.width - first), both.trim(left=first)
    placed = {False: iter(_grid(own, own_area)), True: iter(_grid(others, other_area))}
    return tuple(next(placed[shape.small]) for shape in shapes)


def _spread(layouts: list[BoardLayout]) -> float:
    return max(layout.whole.right for layout in layouts) - min(layout.whole.x for layout in layouts)


def _best_grid(shapes: list[Shape], area: Box) -> tuple[float, int]:
    """Returns the largest unit at which all fit, and the number of columns that gives it."""
    count, kinds = len(shapes), set(shapes)
    return max(
        (
            min(s.unit(area.width / across, area.height / ceil(count / across)) for s in kinds),
            across,
        )
        for across in range(1, count + 1)
    )


def _grid(shapes: list[Shape], area: Box) -> list[BoardLayout]:
    unit, across = _best_grid(shapes, area)
    down = ceil(len(shapes) / across)
    across = ceil(len(shapes) / down)
    sizes = [shape.size(_WIDE_COLUMN) for shape in shapes]
    margin = 1.2 + (2 * _REACH if any(shape.led for shape in shapes) else 0)
    width = min(area.width / across, (max(size[0] for size in sizes) + margin) * unit)
    height = min(area.height / down, (max(size[1] for size in sizes) + 1) * unit)
    layouts = []
    for index, shape in enumerate(shapes):
        row, column = divmod(index, across)
        in_row = min(across, len(shapes) - row * across)
        x = area.centre + (column - in_row / 2) * width
        y = area.middle + (row - down / 2) * height
        layouts.append(_lay_out(shape, Box(x, y, width, height), unit))
    return layouts


def _lay_out(shape: Shape, area: Box, unit: float) -> BoardLayout:
    cell = max(int(unit * shape.cell + 1e-6), 1)
    # Whole-pixel cells make the playfield a little smaller than planned; the rest follows it.
    unit = max(min(unit, cell / shape.cell), 0.5)
    spare = area.width / unit - shape.size(0)[0]
    column = max(min(_WIDE_COLUMN, spare / 2), _SLIM_COLUMN)
    across, down = shape.size(column)
    whole = area.centred(across * unit, down * unit)
    width, height = shape.width * cell, shape.height * cell
    floor = round(whole.y + (shape.above + shape.body) * unit)
    field = Box(round(whole.centre - width / 2), floor - height, width, height)
    body, side, gutter = round(shape.body * unit), round(column * unit), round(GUTTER * unit)
    reach = max(min(_REACH * unit, whole.x - area.x), 0) if shape.led else 0
    return BoardLayout(
        unit,
        cell,
        field,
        left=Box(field.x - gutter - side, floor - body, side, body),
        right=Box(field.right + gutter, floor - body, side, body),
        below=whole.trim(top=floor + 0.5 * unit - whole.y),
        whole=whole.trim(left=-reach),
        named=shape.named,
    )
