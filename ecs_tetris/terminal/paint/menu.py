"""Paints the rows of a menu."""

from collections.abc import Sequence

from ecs_tetris.app.ui.scene import OnRow, Row
from ecs_tetris.config.themes import mix
from ecs_tetris.terminal.paint.content import paint_more
from ecs_tetris.terminal.paint.grid import Box, Grid, Span

_BAR = 10
_FIELD = 18
"""A text field is at least this wide, so that a menu does not grow as it is typed in."""


def menu_width(grid: Grid, rows: Sequence[Row]) -> int:
    def width(row: Row) -> int:
        value = grid.measure(_value(grid, row, grid.box.width))
        value = max(value, _FIELD) if row.kind == "text" else value
        return 4 + grid.capabilities.width(row.label) + (value and value + 2)

    return max(map(width, rows), default=0)


def paint_menu(grid: Grid, box: Box, rows: Sequence[Row], selected: int | None) -> None:
    hidden = max(len(rows) - box.height, 0)
    first = min(max((selected or 0) - box.height // 2, 0), hidden)
    for place, row in enumerate(rows[first : first + box.height]):
        paint_row(grid, box.line(place), row, first + place, first + place == selected)
    paint_more(grid, box, above=first > 0, below=first < hidden)


def paint_row(grid: Grid, line: Box, row: Row, index: int, selected: bool) -> None:
    theme = grid.theme
    if row.kind == "heading":
        grid.write(line, [Span(row.label.upper(), theme.accent, bold=True)])
        grid.write(line.trim(right=1), [Span(row.value, theme.muted)], ">")
        return
    if selected:
        grid.fill(line, mix(theme.panel, theme.accent, 0.2))
        grid.write(line, [Span(grid.capabilities.sign("▸", ">"), theme.accent, bold=True)])
    inner = line.trim(left=2, right=1)
    label_room = min(grid.capabilities.width(row.label), inner.width // 2)
    value = _value(grid, row, inner.width - label_room - 1)
    width = grid.measure(value)
    if row.options and grid.capabilities.width("  ".join(row.options)) + 2 <= inner.width:
        grid.places.append((line, OnRow(index)))
        _options(grid, inner, row, index)
        return
    grid.write(inner.trim(right=width and width + 1), label_of(grid, row, selected))
    grid.write(inner, value, ">")
    grid.places.append((line, OnRow(index)))
    if row.kind == "choice":
        grid.places.append((Box(inner.right - width, line.y, 2, 1), OnRow(index, -1)))
        grid.places.append((Box(inner.right - 2, line.y, 3, 1), OnRow(index, 1)))


def label_of(grid: Grid, row: Row, bold: bool) -> list[Span]:
    """Returns a row's label, with a line under the letter that picks it."""
    theme = grid.theme
    foreground = theme.muted if not row.enabled else theme.warning if row.warning else theme.text
    if row.key:
        return [Span(f"{row.label} ", foreground, bold), Span(row.key, theme.muted, underline=True)]
    if row.mark is None or not row.enabled:
        return [Span(row.label, foreground, bold)]
    parts = row.label[: row.mark], row.label[row.mark : row.mark + 1], row.label[row.mark + 1 :]
    return [Span(part, foreground, bold, underline=n == 1) for n, part in enumerate(parts)]


def _options(grid: Grid, line: Box, row: Row, index: int) -> None:
    for at, option in enumerate(row.options):
        on, chip = option == row.value, line._replace(width=grid.capabilities.width(option) + 2)
        colour = grid.theme.accent if on else grid.theme.muted
        grid.write(chip, [Span(f"[{option}]" if on else f" {option} ", colour, bold=on)])
        # A whole turn leaves the option that is on as it is.
        step = at - row.options.index(row.value) or len(row.options)
        grid.places.append((chip, OnRow(index, step)))
        line = line.trim(left=chip.width)


def _value(grid: Grid, row: Row, room: int) -> list[Span]:
    capabilities, theme = grid.capabilities, grid.theme
    foreground = theme.accent if row.enabled and row.kind != "button" else theme.muted
    if row.cursor is not None:
        before, after = row.value[: row.cursor], row.value[row.cursor :]
        while before and capabilities.width(before) > room - 2:
            before = before[1:]
        rest = capabilities.shorten(
            after[1:], max(room - capabilities.width(before + after[:1]), 0)
        )
        caret = Span(after[:1] or " ", foreground, reverse=True)
        return [Span(before, bold=True), caret, Span(rest, bold=True)]
    warning = [Span("! ", theme.warning, bold=True)] if row.warning else []
    if row.kind == "toggle":
        on = row.value == "on"
        return [*warning, Span(f"[{row.value}]", foreground if on else theme.muted)]
    if row.kind != "choice":
        return [
            *warning,
            Span(capabilities.shorten(row.value, room - 2 * len(warning)), foreground),
        ]
    left, right = capabilities.signs("‹›", "<>")
    text = capabilities.shorten(row.value, room - 4)
    bar = []
    if row.fraction is not None and capabilities.width(text) + 5 + _BAR <= room:
        bar = [*grid.bar(row.fraction, _BAR), Span(" " * max(5 - capabilities.width(text), 1))]
    arrows = Span(f"{left} ", theme.muted), Span(f" {right}", theme.muted)
    return [arrows[0], *warning, *bar, Span(text, foreground), arrows[1]]
