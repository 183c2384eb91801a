"""Paints a lobby: the room's code over a card for each person, and the chat beside them."""

from dataclasses import replace

from ecs_tetris.app.ui.grid import seat_columns
from ecs_tetris.app.ui.scene import OnRow, Page, Row, Table
from ecs_tetris.config.themes import mix
from ecs_tetris.terminal.paint.content import paint_more
from ecs_tetris.terminal.paint.forms import paint_chips
from ecs_tetris.terminal.paint.grid import Box, Grid, Line, Span
from ecs_tetris.terminal.paint.menu import paint_row


def paint_lobby(grid: Grid, box: Box, page: Page) -> None:
    status, chat = page.content
    assert page.lead and isinstance(status, str) and isinstance(chat, Table)
    theme, lead = grid.theme, page.lead
    talk = next(index for index, row in enumerate(page.rows) if row.kind == "text")
    box = paint_chips(grid, box, replace(page, rows=page.rows[:talk]))
    # A row puts its value on the right, so this one is only as wide as what has been typed.
    typed = grid.capabilities.width(page.rows[talk].label + page.rows[talk].value) + 8
    entry = box.line(-1)._replace(width=min(typed, box.width))
    paint_row(grid, entry, page.rows[talk], talk, talk == page.selected)
    code = Span(f" {lead.text} ", theme.accent, bold=True, reverse=True)
    figures = [Span(f"  {label} {value}", theme.muted) for label, value in page.figures]
    head: list[Line] = [[Span(f"{lead.label.upper()} ", theme.muted), code, *figures]]
    head += grid.paragraph(lead.gap, box.width, theme.muted)[: 1 + (box.height > 12)]
    head += [()] * (box.height > 12) + [[Span(status, bold=True)]]
    grid.lines(box, head)
    box = box.trim(top=len(head), bottom=1)
    crowd = sum(row.form == "seat" for row in page.rows) > 12
    if box.width >= 70 and not crowd:
        panel = box.trim(left=box.width * 5 // 8)
        box = box.trim(right=panel.width + 1)
        grid.card(panel)
        grid.write(panel.trim(left=2), [Span(f" {chat.title} ", theme.accent, bold=True)])
        panel = panel.trim(2, 1, 2, 1)
    else:
        panel = box.trim(top=box.height - box.height // 3)
        box = box.trim(bottom=panel.height)
    _seats(grid, box, page)
    lines = [line for name, text in chat.rows for line in _said(grid, name, text, panel.width)]
    grid.lines(panel.trim(top=max(panel.height - len(lines), 0)), lines[-panel.height :])


def _said(grid: Grid, name: str, text: str, width: int) -> list[Line]:
    """Later lines are indented, so that nobody's words can pass for another's name."""
    if not name:
        return grid.paragraph(text, width, grid.theme.muted)
    first, *rest = grid.capabilities.wrap(f"{name}: {text}", width - 1)
    who = Span(first[: len(name) + 1], grid.theme.accent, bold=True)
    return [[who, Span(first[len(name) + 1 :])], *([Span(f" {line}")] for line in rest)]


def _seats(grid: Grid, box: Box, page: Page) -> None:
    people = [index for index, row in enumerate(page.rows) if row.form == "seat"]
    across = seat_columns(len(people))
    lines = -(-len(people) // across)
    height = 4 if 4 * lines <= box.height else 2 if 2 * lines <= box.height else 1
    shown, width = max(box.height // height, 1), box.width // across
    at = people.index(page.selected) // across if page.selected in people else 0
    first = max(min(at - shown // 2, lines - shown), 0)
    for cell in range(first * across, (first + shown) * across):
        down, right = divmod(cell - first * across, across)
        place = Box(box.x + right * width, box.y + down * height, width, height)
        if cell < len(people):
            _card(grid, place, page.rows[people[cell]], people[cell] == page.selected)
            grid.places.append((place, OnRow(people[cell])))
        elif (vacant := page.vacant[cell - len(people) :]) and height == 4:
            grid.card(place)
            grid.write(place.line(1), [Span(vacant[0], grid.theme.muted)], "^")
    paint_more(grid, box, above=first > 0, below=first + shown < lines)


def _card(grid: Grid, box: Box, row: Row, selected: bool) -> None:
    theme, sign = grid.theme, grid.capabilities.sign
    colour = theme.colour(row.colour) if row.colour else None
    if box.height == 4:
        grid.card(box, theme.accent if selected else colour)
        box = box.trim(1, 1, 1, 1)
    else:
        box = box.trim(right=1)
        grid.fill(box, mix(theme.panel, theme.accent, 0.25 * selected))
    marker = Span(sign("▸", ">") if selected else " ", theme.accent, bold=True)
    words = row.value if box.width >= 20 else ""
    ink = theme.colour("green") if row.ticked else theme.muted
    state = [Span(f"{sign('✓', '*') * row.ticked}{words and ' '}{words}", ink, bold=row.ticked)]
    grid.write(box.trim(right=grid.measure(state)), [marker, Span(row.label, colour, bold=True)])
    grid.write(box, state, ">")
    grid.write(box.line(1).trim(left=1), [Span(row.detail, theme.muted)])
