"""Turns paragraphs, tables and graphs into lines."""

from collections.abc import Sequence
from itertools import zip_longest

from ecs_tetris.app.ui.scene import Graph, Table
from ecs_tetris.terminal.paint.grid import Box, Grid, Line, Span

Item = str | Table | Graph
_GAP = 4
_PROSE = 44
"""A paragraph needs this many columns to read well."""


def natural_width(grid: Grid, content: Sequence[Item]) -> int:
    """Returns the least width at which nothing is cut short."""
    widths = (
        min(grid.capabilities.width(item), _PROSE)
        if isinstance(item, str)
        else max(map(grid.measure, _lines(grid, item, grid.box.width)), default=0)
        for item in content
    )
    return max(widths, default=0)


def content_lines(grid: Grid, content: Sequence[Item], width: int, height: int) -> list[Line]:
    """Puts one item under another. If that is too tall, tables and graphs go side by side."""
    stacked = _flow(grid, content, width, share=False)
    return stacked if len(stacked) <= height else _flow(grid, content, width, share=True)


def _flow(grid: Grid, content: Sequence[Item], width: int, *, share: bool) -> list[Line]:
    bands: list[list[Line]] = []
    open_band = headed = False
    for item in content:
        lines = _lines(grid, item, width)
        used = max(map(grid.measure, bands[-1]), default=0) + _GAP if bands else 0
        heading = isinstance(item, Table) and not (item.rows or item.headings)
        sharing = share and not (heading or isinstance(item, str))
        if headed:
            bands[-1] += lines
        elif open_band and sharing and used + max(map(grid.measure, lines), default=0) <= width:
            bands[-1] = [
                [*left, Span(" " * (used - grid.measure(left))), *right]
                for left, right in zip_longest(bands[-1], lines, fillvalue=())
            ]
        elif lines:
            bands.append(lines)
            open_band = sharing
        headed = heading and bool(lines)
    return [line for band in bands for line in ((), *band)][1:]


def paint_content(grid: Grid, box: Box, lines: Sequence[Line], scroll: int) -> None:
    """Unless it has been scrolled, a highlighted row is brought into sight."""
    marked = next((n for n, line in enumerate(lines) if any(s.reverse for s in line)), 0)
    grid.scroll_limit = hidden = max(len(lines) - box.height, 0)
    first = min(max(scroll or marked + 2 - box.height, 0), hidden)
    grid.lines(box, lines[first:])
    paint_more(grid, box, above=first > 0, below=first < hidden)


def paint_more(grid: Grid, box: Box, *, above: bool, below: bool) -> None:
    """Paints arrows just right of a list, to show that it goes on."""
    edge = box._replace(x=box.right, width=1)
    for wanted, index, sign in zip(
        (above, below), (0, -1), grid.capabilities.sign("▲▼", "^v"), strict=True
    ):
        if wanted:
            grid.write(edge.line(index), [Span(sign, grid.theme.accent)])


def _lines(grid: Grid, item: Item, width: int) -> list[Line]:
    if isinstance(item, str):
        return grid.paragraph(item, width)
    title: list[Line] = [[Span(item.title, grid.theme.accent, bold=True)]] if item.title else []
    if isinstance(item, Table):
        return title + _table(grid, item, width)
    return title + _graph(grid, item, width)


def _table(grid: Grid, table: Table, width: int) -> list[Line]:
    capabilities, theme = grid.capabilities, grid.theme
    rows = [table.headings, *table.rows] if table.headings else list(table.rows)
    widths = [max(map(capabilities.width, column)) for column in zip_longest(*rows, fillvalue="")]
    gap = 2 if sum(widths) + 2 * (len(widths) - 1) <= width else 1
    while sum(widths) + gap * (len(widths) - 1) > width and max(widths) > 3:
        widths[widths.index(max(widths))] -= 1
    lines: list[Line] = []
    for number, row in enumerate(rows, -bool(table.headings)):
        spans = []
        for index, (text, room) in enumerate(zip(row, widths, strict=False)):
            text = capabilities.shorten(text, room)
            padding = " " * (room - capabilities.width(text))
            text = padding + text if table.align[index : index + 1] == ">" else text + padding
            label = number < 0 or (index == 0 and not table.headings)
            span = Span(" " * gap + text if index else text, theme.muted if label else None)
            highlighted = number == table.highlight
            spans.append(
                span._replace(foreground=theme.accent, reverse=True) if highlighted else span
            )
        lines.append(spans)
    return lines


def _graph(grid: Grid, graph: Graph, width: int) -> list[Line]:
    """Returns a line of bars for each series, all on one scale, with its range."""
    bars, theme = grid.capabilities.sign("▁▂▃▄▅▆▇█", "_.-=+*#@"), grid.theme
    series = [(name, values) for name, values in graph.series if values]
    highest = max((max(values) for _, values in series), default=0) or 1
    names = max((grid.capabilities.width(name) for name, _ in series), default=0)
    steps = max((len(values) for _, values in series), default=1)
    room = max(min(width - names - 14, 30), 4)
    stride, thickness = -(-steps // room), max(min(room // steps, 2), 1)
    lines: list[Line] = []
    for index, (name, values) in enumerate(series):
        levels = (round(max(value, 0) / highest * (len(bars) - 1)) for value in values[::stride])
        drawn = "".join(bars[level] * thickness for level in levels)
        low, high = round(min(values), 1), round(max(values), 1)
        lines.append(
            [
                Span(name + " " * (names - grid.capabilities.width(name) + 1), theme.muted),
                Span(
                    drawn.ljust(-(-steps // stride) * thickness),
                    theme.frame if index else theme.accent,
                ),
                Span(f" {low:g}–{high:g} {graph.unit}".rstrip(), theme.muted),
            ]
        )
    return lines
