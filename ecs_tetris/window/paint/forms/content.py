"""Lays out paragraphs, tables and graphs as strips that flow down one column or two."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ecs_tetris.app.ui.scene import Graph, Table
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import Font, font
from ecs_tetris.window.paint.forms import style
from ecs_tetris.window.paint.forms.graph import paint_graph
from ecs_tetris.window.paint.forms.menu import paint_scrollbar
from ecs_tetris.window.paint.geometry import Box

Block = str | Table | Graph

_BETWEEN_BLOCKS = 0.9
_BETWEEN_COLUMNS = 2.0
_CELL_PAD = 0.5


class Strip(NamedTuple):
    """A strip is one line of a paragraph or table, or a whole graph."""

    height: float
    paint: Callable[[Canvas, Box], object] | None = None
    highlighted: bool = False
    heading: bool = False
    """It is shown only if there is room for some of what it heads."""


def width_of(blocks: Sequence[Block], em: float) -> float:
    """Returns the width that shows every table whole and gives paragraphs a comfortable line."""

    def wanted(block: Block) -> float:
        if isinstance(block, Table):
            return sum(_natural_widths(block, em))
        if isinstance(block, Graph):
            return 16 * em
        return min(max(map(font(em * 0.95).width, block.split("\n"))) + 1.5 * em, 26 * em)

    return max(map(wanted, blocks), default=0)


def height_of(blocks: tuple[Block, ...], em: float, width: float, limit: float) -> float:
    """Returns the blocks' height, in two columns if that keeps them within `limit`."""
    return max(map(_height, _columns(blocks, em, width, limit)))


def paint_content(
    canvas: Canvas, box: Box, em: float, blocks: tuple[Block, ...], scroll: int
) -> None:
    em, width, columns = _fit(blocks, em, box.width, box.height)
    for index, strips in enumerate(columns):
        first, whole = _first_shown(strips, scroll, box.height), _height(strips)
        if whole > box.height + 1:
            paint_scrollbar(canvas, box, em, _height(strips[:first]) / whole, box.height / whole)
        x, y = box.x + index * (width + _BETWEEN_COLUMNS * em), box.y
        for strip in _that_fit(strips[first:], box.height):
            if strip.paint:
                strip.paint(canvas, Box(x, y, width, strip.height))
            y += strip.height


def scroll_limit(box: Box, em: float, blocks: tuple[Block, ...]) -> int:
    """Returns the scroll position at which the end shows."""
    strips = _fit(blocks, em, box.width, box.height)[2][0]
    return _first_to_end_at(strips, len(strips) - 1, box.height)


@lru_cache(maxsize=32)
def _fit(
    blocks: tuple[Block, ...], em: float, width: float, height: float
) -> tuple[float, float, list[list[Strip]]]:
    """Returns the font size, column width and columns. Text shrinks a little before it scrolls."""
    for size in (em, em * 0.9, em * 0.8) if em >= 14 else (em,):
        if height_of(blocks, size, width, height) <= height + 1:
            columns = _columns(blocks, size, width, height)
            gaps = _BETWEEN_COLUMNS * size * (len(columns) - 1)
            return size, (width - gaps) / len(columns), columns
    return em, width - em, [_strips(blocks, em, width - em)]


def _that_fit(strips: Sequence[Strip], height: float) -> list[Strip]:
    shown: list[Strip] = []
    for strip in strips:
        if (height := height - strip.height) < -1:
            while shown and shown[-1].heading:
                shown.pop()
            break
        shown.append(strip)
    return shown


def _is_heading(block: Block | None) -> bool:
    """A table with nothing but a title is a heading for what follows."""
    return isinstance(block, Table) and not (block.rows or block.headings)


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def _first_shown(strips: Sequence[Strip], scroll: int, height: float) -> int:
    if scroll > 0:
        return min(scroll, _first_to_end_at(strips, len(strips) - 1, height))
    marked = next((index for index, strip in enumerate(strips) if strip.highlighted), -1)
    return _first_to_end_at(strips, marked, height)


def _first_to_end_at(strips: Sequence[Strip], last: int, height: float) -> int:
    for index in range(last, -1, -1):
        height -= strips[index].height
        if height < -1:
            return min(index + 1, last)
    return 0


@lru_cache(maxsize=32)
def _columns(blocks: tuple[Block, ...], em: float, width: float, limit: float) -> list[list[Strip]]:
    single = [_strips(blocks, em, width)]
    half = (width - _BETWEEN_COLUMNS * em) / 2
    tables = [block for block in blocks if isinstance(block, Table)]
    if _height(single[0]) <= limit + 1 or half < max(width_of(tables, em) * 0.95, 13 * em):
        return single
    splits = [
        [_strips(blocks[:cut], em, half), _strips(blocks[cut:], em, half)]
        for cut in range(1, len(blocks))
        if not _is_heading(blocks[cut - 1])
    ]
    best = min(splits, key=lambda columns: max(map(_height, columns)), default=single)
    return best if max(map(_height, best)) <= limit + 1 else single


def _strips(blocks: Sequence[Block], em: float, width: float) -> list[Strip]:
    strips: list[Strip] = []
    for before, block in zip((None, *blocks), blocks, strict=False):
        if strips and not _is_heading(before):
            strips.append(Strip(round(_BETWEEN_BLOCKS * em)))
        if isinstance(block, str):
            face = font(em * 0.95)
            for line in face.wrap(block, width - 2 * _CELL_PAD * em):
                strips.append(Strip(round(1.45 * em), partial(_prose, em, face, line)))
            continue
        face = style.caps(em)
        for line in face.wrap(block.title.upper(), width - 2 * em)[:3] if block.title else ():
            strips.append(Strip(round(1.6 * em), partial(_title, em, face, line), heading=True))
        if isinstance(block, Table):
            strips += _table(block, em, width)
        else:
            strips.append(Strip(round(8 * em), partial(_graph, em, block)))
    return strips


def _prose(em: float, face: Font, line: str, canvas: Canvas, box: Box) -> None:
    canvas.text(box.inset(_CELL_PAD * em, 0), line, face, canvas.theme.text, opacity=0.92)


def _title(em: float, face: Font, line: str, canvas: Canvas, box: Box) -> None:
    canvas.text(box.inset(_CELL_PAD * em, 0), line, face, canvas.theme.accent)


def _cell_font(table: Table, em: float, column: int) -> Font:
    return font(em * 0.9, "Bold" if column and not table.headings else "Medium")


def _natural_widths(table: Table, em: float) -> list[float]:
    widths = [0.0] * max(map(len, (table.headings, *table.rows)))
    for column, heading in enumerate(table.headings):
        widths[column] = font(em * 0.78, "Bold").width(heading)
    for row in table.rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], _cell_font(table, em, column).width(cell))
    return [width + 2 * _CELL_PAD * em for width in widths]


def _table(table: Table, em: float, width: float) -> list[Strip]:
    """A table too wide for its column gets smaller print, and then its widest cells wrap."""
    sizes = (em * share for share in (1, 0.93, 0.86))
    em = next((size for size in sizes if sum(_natural_widths(table, size)) <= width), em * 0.8)
    widths = _natural_widths(table, em)
    if not widths:
        return []
    if (spare := width - sum(widths)) >= 0:
        widths = [natural + spare / len(widths) for natural in widths]
    else:
        room = width
        for rank, column in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
            widths[column] = min(widths[column], room / (len(widths) - rank))
            room -= widths[column]
    strips = []
    if table.headings:
        headings = [(heading,) for heading in table.headings]
        paint = partial(_cells, table, em, widths, None, headings)
        strips.append(Strip(round(1.6 * em), paint, heading=bool(table.rows)))
    for index, row in enumerate(table.rows):
        cells = [
            _cell_font(table, em, column).wrap(cell, widths[column] - 2 * _CELL_PAD * em + 2)[:4]
            for column, cell in enumerate(row)
        ]
        height = round(em * (0.45 + 1.15 * max(map(len, cells), default=1)))
        paint = partial(_cells, table, em, widths, index, cells)
        strips.append(Strip(height, paint, index == table.highlight))
    return strips


def _cells(
    table: Table,
    em: float,
    widths: Sequence[float],
    index: int | None,
    cells: Sequence[Sequence[str]],
    canvas: Canvas,
    box: Box,
) -> None:
    theme = canvas.theme
    if index is not None and index == table.highlight:
        canvas.fill(box, theme.accent, 0.22, em * 0.3)
        canvas.outline(box, theme.accent, 1, 0.8, em * 0.3)
    elif index is not None and index % 2 == 0:
        canvas.fill(box, theme.frame, 0.11, em * 0.3)
    x = box.x
    for column, lines in enumerate(cells):
        face = font(em * 0.78, "Bold") if index is None else _cell_font(table, em, column)
        label = index is None or (column == 0 and not table.headings and len(widths) > 1)
        right = table.align[column : column + 1] == ">"
        for number, line in enumerate(lines):
            place = Box(x, box.y + number * 1.15 * em, widths[column], 1.6 * em)
            colour = theme.muted if label else theme.text
            canvas.text(
                place.inset(_CELL_PAD * em - 1, 0), line, face, colour, ">" if right else "<"
            )
        x += widths[column]


def _graph(em: float, graph: Graph, canvas: Canvas, box: Box) -> None:
    paint_graph(canvas, box.inset(_CELL_PAD * em, 0), em, graph)
