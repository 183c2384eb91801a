"""Paints pages of tiles, cards, lists and results, each inside the room under its title."""

from collections.abc import Sequence
from dataclasses import replace

from components import SquareKind, Tile
from ecs_tetris.app.ui.grid import COLUMNS, lines_of
from ecs_tetris.app.ui.scene import PICTURE_COLOURS, Lead, OnRow, Page, Row
from ecs_tetris.config.themes import mix
from ecs_tetris.terminal.paint.content import (
    content_lines,
    natural_width,
    paint_content,
    paint_more,
)
from ecs_tetris.terminal.paint.grid import Box, Grid, Line, Span
from ecs_tetris.terminal.paint.medals import medal_line, sign_of
from ecs_tetris.terminal.paint.menu import label_of, paint_row
from ecs_tetris.terminal.paint.squares import CellMap, extent, paint_tiles

_TALLEST_TILE = 14
_NAME_WIDTH = 26
_DIGITS = dict(
    zip(
        "0123456789:.,– ",
        (
            *("█▀█ █_█ ▀▀▀", "▀█_ _█_ ▀▀▀", "▀▀█ █▀▀ ▀▀▀", "▀▀█ _▀█ ▀▀▀", "█_█ ▀▀█ __▀"),
            *("█▀▀ ▀▀█ ▀▀▀", "█▀▀ █▀█ ▀▀▀", "▀▀█ __█ __▀", "█▀█ █▀█ ▀▀▀", "█▀█ ▀▀█ ▀▀▀"),
            *("▄ ▄ _", "_ _ ▀", "_ _ █", "___ ▀▀▀ ___", "_ _ _"),
        ),
        strict=True,
    )
)
"""Each large digit is three lines, in which `_` is blank."""


def paint_tile_page(grid: Grid, box: Box, page: Page) -> None:
    box = paint_chips(grid, box, page)
    lines = lines_of([row.place for row in page.rows])
    for index, row in enumerate(page.rows):
        if row.place == "row":
            line = box.line(box.height - 1).centred(min(box.width, 44), 1)
            paint_row(grid, line, row, index, index == page.selected)
            box = box.trim(bottom=1)
    for index, *_ in (line for line in lines if page.rows[line[0]].form == "banner"):
        place, box = box._replace(height=4), box.trim(top=4)
        _banner(grid, place, page.rows[index], index == page.selected)
        grid.places.append((place, OnRow(index)))
    lines = [line for line in lines if page.rows[line[0]].form == "tile"]
    box = box.centred(box.width, _TALLEST_TILE * len(lines))
    for down, tiles in enumerate(lines):
        width, height = box.width // len(tiles), box.height // len(lines)
        left = box.centred(width * len(tiles), height).x
        for at, index in enumerate(tiles):
            place = Box(left + at * width, box.y + down * height, width, height)
            _tile(grid, place, page.rows[index], index == page.selected)
            grid.places.append((place, OnRow(index)))


def paint_corners(grid: Grid, line: Box, page: Page) -> None:
    """Paints the row that belongs in the top right corner, with its value after its label."""
    for index, row in enumerate(page.rows):
        if row.form == "corner":
            selected = index == page.selected
            name = Span(f": {row.value}" if row.value else "", bold=True)
            words = [*_marker(grid, selected), *label_of(grid, row, selected), name]
            place = line.trim(left=max(line.width - grid.measure(words), 0))
            grid.write(place, words)
            grid.places.append((place, OnRow(index)))


def paint_card_page(grid: Grid, box: Box, page: Page) -> None:
    """The cards go across the top. Below are the chosen one's facts, and its options."""
    rows, theme = page.rows, grid.theme
    lines = [line for line in lines_of([row.place for row in rows]) if rows[line[0]].form == "card"]
    shown = min(max((box.height - 7) // 3, 1), len(lines))
    chosen = next((n for n, line in enumerate(lines) if any(rows[i].chosen for i in line)), 0)
    first, width = min(max(chosen - shown // 2, 0), len(lines) - shown), box.width // COLUMNS
    for down, line in enumerate(lines[first : first + shown]):
        for across, index in enumerate(line):
            cell = Box(box.x + across * width, box.y + 3 * down, width, 3)
            if index and rows[index - 1].kind == "heading":
                heading = Span(rows[index - 1].label.upper(), theme.accent, bold=True)
                grid.write(cell._replace(width=box.right - cell.x), [heading])
            _card(grid, cell.trim(top=1), rows[index], index == page.selected)
            grid.places.append((cell.trim(top=1), OnRow(index)))
    cards, box = box._replace(height=3 * shown), box.trim(top=3 * shown)
    paint_more(grid, cards, above=first > 0, below=first + shown < len(lines))
    about = _options(grid, box, page)
    best = [Span(f"  {label}: {value}", theme.muted) for label, value in page.figures]
    grid.write(about, [Span(page.lead.text if page.lead else "", bold=True), *best])
    about = about.trim(top=1)
    if page.lead and page.lead.medal:
        grid.write(about, medal_line(grid, page.lead.medal))
        about = about.trim(top=1)
    grid.lines(about, content_lines(grid, page.content, about.width, about.height))


def paint_list_page(grid: Grid, box: Box, page: Page) -> None:
    """The entries go across the top. Below are the chosen one's facts, and the options."""
    entries = [row for row in page.rows if row.form == "entry"]
    above = box.trim(bottom=min(max(box.height - 11, 5), 8))
    about = _options(grid, box.trim(top=above.height), page)
    if not entries:
        grid.lines(above, content_lines(grid, page.content, above.width, above.height))
        return
    facts = content_lines(grid, page.content, about.width, about.height)
    paint_content(grid, about, facts, page.scroll)
    count = max(above.height - 1, 1)
    chosen = next((index for index, row in enumerate(entries) if row.chosen), 0)
    first = max(min(chosen - count // 2, len(entries) - count), 0)
    shown, headings = entries[first : first + count], page.columns.headings
    for kept in range(len(headings), min(len(headings), 3) - 1, -1):
        cells = tuple(row.cells[:kept] for row in shown)
        table = replace(page.columns, rows=cells, headings=headings[:kept])
        if natural_width(grid, [table]) <= above.width - 4:
            break
    lines = content_lines(grid, [table], above.width - 4, above.height)
    for index, row in enumerate(shown, first):
        line = above.line(index - first + 1)
        if row.chosen:
            grid.fill(line, mix(grid.theme.panel, grid.theme.accent, 0.2))
        star = Span(" ★" if row.record else "", grid.theme.warning)
        grid.write(line, [*_marker(grid, index == page.selected), star])
        grid.places.append((line, OnRow(index)))
    grid.lines(above.trim(left=4), lines)
    paint_more(grid, above, above=first > 0, below=first + count < len(entries))


def _options(grid: Grid, box: Box, page: Page) -> Box:
    """Paints the page's plain rows and chips on the right, and returns the room on the left."""
    if box.height > 4:
        grid.write(box, [Span(grid.capabilities.sign("─", "-") * box.width, grid.theme.frame)])
        box = box.trim(top=1)
    options = box.trim(left=box.width - min(max(box.width * 9 // 20, 24), 40))
    plain = [(index, row) for index, row in enumerate(page.rows) if row.place == "row"]
    for at, (index, row) in enumerate(plain):
        paint_row(grid, options.line(at), row, index, index == page.selected)
    paint_chips(grid, options._replace(height=min(len(plain) + 2, options.height)), page)
    return box.trim(right=options.width + 2)


def paint_result_page(grid: Grid, box: Box, page: Page) -> None:
    box = paint_chips(grid, box, page)
    lead = lead_lines(grid, page.lead, large=box.height > 11) if page.lead else []
    used = max(map(grid.measure, lead), default=0) + 4
    figures: list[Line] = [
        [Span(f"{value:>10} ", bold=True), Span(label, grid.theme.muted)]
        for label, value in page.figures
    ]
    grid.lines(box, lead)
    if used + max(map(grid.measure, figures), default=0) <= box.width and len(lead) > 1:
        grid.lines(box.trim(left=max(used, box.width // 2)), figures)
        box, figures = box.trim(top=max(len(lead), len(figures)) + 1), []
    else:
        box = box.trim(top=len(lead))
    if page.lead and page.lead.medal:
        figures.insert(0, medal_line(grid, page.lead.medal))
    lines = content_lines(grid, page.content, box.width, box.height - len(figures))
    paint_content(grid, box, [*figures, *lines], page.scroll)


def lead_lines(grid: Grid, lead: Lead, large: bool) -> list[Line]:
    theme = grid.theme
    colour = theme.warning if lead.record or lead.won else theme.text
    head = [Span(f"{lead.label.upper()}  ", theme.muted)]
    if lead.record:
        head.append(Span("★ PERSONAL BEST  ", colour, bold=True))
    head.append(Span(lead.gap, theme.colour("green" if lead.better else "red"), bold=True))
    if not large or grid.capabilities.plain or not {*lead.text} <= {*_DIGITS}:
        return [[Span(f"{lead.text}  ", colour, bold=True), *head]]
    strokes = zip(*(_DIGITS[digit].split() for digit in lead.text), strict=True)
    return [head, *([Span(" ".join(line).replace("_", " "), colour)] for line in strokes)]


def _banner(grid: Grid, box: Box, row: Row, selected: bool) -> None:
    colour = grid.theme.colour(row.colour)
    grid.card(box, colour if selected else None)
    head = [*_marker(grid, selected), Span(f"{row.value}: ", colour), *label_of(grid, row, True)]
    grid.lines(box.trim(1, 1, 2, 1), [head, [Span(f" {row.detail}", grid.theme.muted)]])


def _tile(grid: Grid, box: Box, row: Row, selected: bool) -> None:
    theme, colour = grid.theme, grid.theme.colour(row.colour)
    grid.card(box, colour if selected else None)
    inner = box.trim(1, 1, 1, 1)
    words = min(inner.height, 3 if inner.height < 10 else 4)
    detail = grid.paragraph(row.detail, inner.width - 2, theme.muted)
    if len(detail) >= words > 1:
        more = Span(grid.capabilities.sign("…", ".."), theme.muted)
        detail[words - 2] = [*detail[words - 2], more]
    below = inner.trim(top=inner.height - words)
    grid.lines(below, [[*_marker(grid, selected), *label_of(grid, row, True), Span(" ")]], "^")
    grid.lines(below.trim(top=1), detail, "^")
    _picture(grid, inner.trim(bottom=words), row.picture, 1 if row.enabled else 0.4)


def _picture(grid: Grid, box: Box, picture: str, opacity: float) -> None:
    rows = picture.split("/")[::-1]
    tiles = {
        (x, y): Tile("#", opacity, letter.islower(), colour=PICTURE_COLOURS[letter.upper()])
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter.upper() in PICTURE_COLOURS
    }
    for half in (False, True):
        width, height = extent(max(map(len, rows)), len(rows), half)
        if width <= box.width and height <= box.height:
            place = box.centred(width, height)
            cells = CellMap(place.x, place.bottom, half)
            paint_tiles(grid, cells, tiles, {"#": SquareKind("#")}, grid.theme.panel)
            return


def _card(grid: Grid, box: Box, row: Row, selected: bool) -> None:
    theme = grid.theme
    grid.fill(box.trim(right=1), mix(theme.panel, theme.accent, 0.25 * row.chosen))
    grid.write(box.trim(right=1), [*_marker(grid, selected), *label_of(grid, row, row.chosen)])
    medal = [sign_of(grid, row.medal)] if row.medal else []
    on = row.kind == "toggle" and row.value == "on"
    value = Span(row.value, theme.accent if on else theme.muted, bold=on)
    grid.write(box.line(1).trim(left=1, right=1), [*medal, value])


def _marker(grid: Grid, selected: bool) -> Line:
    sign = grid.capabilities.sign("▸", ">") if selected else " "
    return [Span(sign, grid.theme.accent, bold=True)]


def paint_chips(grid: Grid, box: Box, page: Page) -> Box:
    """Paints the page's chips along the bottom of the box, and returns the room above."""
    widths = {
        index: _NAME_WIDTH
        if row.kind == "text"
        else grid.capabilities.width(row.label) + (7 if row.kind == "toggle" else 2)
        for index, row in enumerate(page.rows)
        if row.form == "chip"
    }
    lines: list[list[int]] = []
    for index in widths:
        if not lines or sum(widths[at] for at in (*lines[-1], index)) > box.width:
            lines.append([])
        lines[-1].append(index)
    for down, line in enumerate(lines, -len(lines)):
        _chip_line(grid, box.line(down), page, [(index, widths[index]) for index in line])
    return box.trim(bottom=len(lines))


def _chip_line(grid: Grid, box: Box, page: Page, chips: Sequence[tuple[int, int]]) -> None:
    used = sum(width for _, width in chips)
    gap = int(used + len(chips) - 1 <= box.width)
    box = box.centred(used + gap * (len(chips) - 1), 1)
    for index, width in chips:
        place, row = box._replace(width=min(width, box.width)), page.rows[index]
        selected = index == page.selected
        grid.fill(place, mix(grid.theme.panel, grid.theme.accent, 0.25 * selected))
        if row.kind == "text":
            paint_row(grid, place, row, index, selected)
        else:
            state = [Span(f": {row.value}")] if row.kind == "toggle" else []
            grid.write(place, [*_marker(grid, selected), *label_of(grid, row, selected), *state])
            grid.places.append((place, OnRow(index)))
        box = box.trim(left=width + gap)
