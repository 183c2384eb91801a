"""Paints a page: its title, its menu and content, and below them the note and the hints."""

from ecs_tetris.app.ui.scene import Page, Row
from ecs_tetris.terminal.paint import forms, logo, progress, study
from ecs_tetris.terminal.paint.content import content_lines, natural_width, paint_content
from ecs_tetris.terminal.paint.grid import Box, Grid, Line, Span
from ecs_tetris.terminal.paint.lobby import paint_lobby
from ecs_tetris.terminal.paint.menu import menu_width, paint_menu

LEAST_WIDTH, LEAST_HEIGHT = 40, 14
_WIDEST, _TALLEST = 104, 36
_GAP = 3


def paint_page(grid: Grid, room: Box, page: Page) -> None:
    if page.style == "dialog" and not page.lead:
        _dialog(grid, room, page)
        return
    if page.style == "dialog":
        grid.fill(room, grid.theme.background)
    box = room.trim(left=2, right=2).centred(_WIDEST, _TALLEST)
    box = box.trim(top=1) if room.height > 20 else box
    foot = _foot(grid, page, box.width)
    grid.lines(box.trim(top=box.height - len(foot)), foot, "^")
    box = box.trim(bottom=len(foot))
    if page.style == "home" and box.height >= logo.HEIGHT + 7 and box.width >= logo.WIDTH:
        logo.paint_logo(grid, box)
        box = box.trim(top=logo.HEIGHT - 1)
    else:
        head = _head(grid, page, box.width)
        rule = [Span(grid.capabilities.sign("─", "-") * box.width, grid.theme.frame)]
        grid.lines(box, [*head, rule])
        box = box.trim(top=len(head) + 1)
    forms.paint_corners(grid, room.trim(right=1).line(0), page)
    if page.style in ("home", "tiles"):
        forms.paint_tile_page(grid, box, page)
    elif page.style == "cards":
        forms.paint_card_page(grid, box, page)
    elif page.style == "progress":
        progress.paint_progress_page(grid, box, page)
    elif page.style == "lobby":
        paint_lobby(grid, box, page)
    elif page.study:
        study.paint_study(grid, box, page, page.study)
    elif page.style == "list":
        forms.paint_list_page(grid, box, page)
    elif page.lead:
        forms.paint_result_page(grid, box, page)
    else:
        _body(grid, box, page)


def _dialog(grid: Grid, room: Box, page: Page) -> None:
    """Paints a dialog at the smallest size that shows all of it."""
    most = room.trim(left=2, top=1, right=2, bottom=1).centred(_WIDEST, _TALLEST)
    hints = max(map(grid.measure, grid.hints(page.hints, most.width)), default=0)
    words = max(map(grid.capabilities.width, (page.title, page.subtitle)))
    natural = menu_width(grid, page.rows), natural_width(grid, page.content), hints, min(words, 48)
    for width in (min(max(*natural, 30), most.width), most.width):
        head, foot = _head(grid, page, width), _foot(grid, page, width)
        around = len(head) + 1 + len(foot)
        lines = content_lines(grid, page.content, width, most.height - around - len(page.rows) - 1)
        height = around + len(page.rows) + (len(lines) + 1 if lines else 0)
        if height <= most.height:
            break
    box = most.centred(width, height)
    grid.dim()
    grid.card(box.trim(-2, -1, -2, -1))
    grid.lines(box, head, "^")
    grid.lines(box.trim(top=box.height - len(foot)), foot, "^")
    _body(grid, box.trim(top=len(head) + 1, bottom=len(foot)), page)


def _head(grid: Grid, page: Page, width: int) -> list[Line]:
    title: Line = [Span(page.title, grid.theme.accent, bold=True)]
    both = [*title, Span(f"  {page.subtitle}", grid.theme.muted)]
    if page.subtitle and (page.lead or page.style != "dialog") and grid.measure(both) <= width:
        return [both]
    return [title, *grid.paragraph(page.subtitle, width, grid.theme.muted)[:3]]


def _foot(grid: Grid, page: Page, width: int) -> list[Line]:
    """A page always keeps a line or two for its note, so that its rows stay put."""
    theme = grid.theme
    row = page.rows[page.selected] if page.selected is not None and page.rows else Row("")
    # A small tile has no room for all of its words.
    words = page.note or (row.detail if page.style == "tiles" and row.form == "tile" else "")
    note = grid.paragraph(row.warning, width, theme.warning) + grid.paragraph(words, width)
    if page.lead or page.style in ("home", "tiles", "list"):
        return [*(note[:1] or [()]), *grid.hints(page.hints, width)[:2]]
    kept = 0 if page.style == "dialog" else 2
    note = [*note[:4], *[()] * (kept - len(note))]
    return [(), *note, *grid.hints(page.hints, width)[:2]]


def _body(grid: Grid, box: Box, page: Page) -> None:
    """The content goes beside the menu if both fit, and else above it."""
    menu, needed = menu_width(grid, page.rows), natural_width(grid, page.content)
    stacked = content_lines(grid, page.content, box.width, box.height - len(page.rows) - 1)
    fits_stacked = len(stacked) + 1 + len(page.rows) <= box.height
    fits_beside = page.rows and menu + _GAP + needed <= box.width
    if stacked and fits_beside and not (page.style == "dialog" and fits_stacked):
        menu = max(menu, min(box.width * 2 // 5, box.width - _GAP - needed))
        rows, content = box._replace(width=menu), box.trim(left=menu + _GAP)
        lines = content_lines(grid, page.content, content.width, content.height)
    else:
        for_rows = min(len(page.rows), max(box.height - len(stacked) - 1, box.height // 3, 1))
        above = min(len(stacked), box.height - for_rows - bool(for_rows))
        lines, content = stacked, box._replace(height=max(above, 0))
        rows = box.trim(top=above + 1) if above > 0 else box
        if page.style == "dialog":
            content = content.centred(max(map(grid.measure, lines), default=0), content.height)
        if page.style == "dialog" or not lines:
            rows = rows.centred(max(menu, 30 if page.style == "dialog" else 56), rows.height)
        else:
            rows = rows._replace(width=min(max(menu, 40), rows.width))
    paint_content(grid, content, lines, page.scroll)
    paint_menu(grid, rows, page.rows, page.selected)
