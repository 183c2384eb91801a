"""Paints chips: small buttons in a line, and the options of a choice."""

from collections.abc import Sequence
from dataclasses import replace

from ecs_tetris.app.ui.scene import OnRow, Page, Row
from ecs_tetris.config.themes import mix
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.forms import menu, parts, style
from ecs_tetris.window.paint.geometry import Box

_BETWEEN = 0.4


def paint_chips(canvas: Canvas, room: Box, em: float, page: Page) -> tuple[style.Places, Box]:
    """Fills the width of the room's bottom with the page's chips, and returns the room above."""
    gap, places = _BETWEEN * em, []
    widths = {at: _width(row, em) for at, row in enumerate(page.rows) if row.form == "chip"}
    elsewhere = page.selected not in widths
    for line in reversed(_broken(widths, room.width, gap)):
        strip, room = style.bottom_of(room, round(style.CHIP * em), gap)
        scale = max(strip.width - gap * (len(line) - 1), 0) / sum(widths[at] for at in line)
        if len(line) == 1:
            strip = strip.centred(min(strip.width, 20 * em), strip.height)
        for index in line:
            box = strip._replace(width=min(widths[index] * scale, strip.width))
            canvas.layer(_chip, box, em, page.rows[index], index == page.selected, elsewhere)
            places.append((box, OnRow(index)))
            strip = strip.trim(left=box.width + gap)
    return places, room.trim(bottom=style.GAP * em - gap if places else 0)


def paint_corners(canvas: Canvas, room: Box, em: float, page: Page) -> style.Places:
    """Paints the row that belongs in the top right corner, with its value after its label."""
    places, em = [], em * 0.85
    for index, row in enumerate(page.rows):
        if row.form == "corner":
            row = replace(row, label=f"{row.label}: {row.value}" if row.value else row.label)
            width = min(_width(row, em) + em, room.width)
            box = Box(room.right - width, room.y - 0.4 * em, width, 1.9 * em)
            canvas.layer(_chip, box, em, row, index == page.selected, False)
            places.append((box, OnRow(index)))
    return places


def paint_options_panel(
    canvas: Canvas, box: Box, em: float, page: Page
) -> tuple[style.Places, Box]:
    """Paints a panel with the page's plain rows and chips at its foot. Returns the room above."""
    canvas.layer(Canvas.card, box, style.RADIUS * em, style.OPACITY)
    places, room = paint_chips(canvas, box.inset(style.PAD * em), em, page)
    for index, row in reversed(list(enumerate(page.rows))):
        if row.place == "row" or (row.place == "heading" and page.style == "progress"):
            line, room = style.bottom_of(room, round(menu.PITCH * em), 0.1 * em)
            paint = _options if row.options else menu.paint_row
            places += paint(canvas, line, em * 0.95, row, index, index == page.selected)
    return places, room.trim(bottom=0.5 * em)


def _options(
    canvas: Canvas, box: Box, em: float, row: Row, index: int, selected: bool
) -> style.Places:
    """Paints every option of a choice. The one that is on is filled."""
    theme, places = canvas.theme, []
    canvas.fill(box, theme.well, 0.7, box.height / 2)
    if selected:
        canvas.outline(box, theme.accent, em / 8, 1, box.height / 2)
    box, count = box.inset(round(0.25 * em)), len(row.options)
    for at, option in enumerate(row.options):
        chip = Box(box.x + at * box.width / count, box.y, box.width / count, box.height)
        on = option == row.value
        if on:
            canvas.fill(chip, theme.accent, 1, chip.height / 2)
        face = style.bold(em).shrink(option, chip.width - 0.5 * em)
        canvas.text(chip, option, face, theme.background if on else theme.text, "^")
        # A whole turn leaves the option that is on as it is.
        places.append((chip, OnRow(index, at - row.options.index(row.value) or count)))
    return places


def _width(row: Row, em: float) -> float:
    return style.bold(em).width(row.label) + em * {"text": 12, "toggle": 3.3}.get(row.kind, 1.3)


def _broken(widths: dict[int, float], room: float, gap: float) -> Sequence[Sequence[int]]:
    """Breaks the chips into the fewest lines that hold them, with about as many in each."""
    rows = list(widths)
    for count in range(1, len(rows) + 1):
        each = -(-len(rows) // count)
        lines = [rows[at : at + each] for at in range(0, len(rows), each)]
        if each == 1 or all(sum(widths[at] + gap for at in line) <= room + gap for line in lines):
            return lines
    return []


def _chip(canvas: Canvas, box: Box, em: float, row: Row, selected: bool, elsewhere: bool) -> None:
    """A chip with a colour is the page's main one, and is lit while the cursor is `elsewhere`."""
    theme, radius = canvas.theme, box.height / 2
    lit = selected or elsewhere
    filled = (selected or bool(row.colour)) and row.enabled and row.kind != "text"
    canvas.card(box, radius, style.OPACITY if row.enabled else 0.4)
    if filled:
        canvas.fill(box, theme.accent, 1 if lit else 0.22, radius)
    elif selected:
        canvas.outline(box, theme.accent, em / 8, 1, radius)
    ink = theme.background if filled and lit else None
    colour = ink or (theme.text if row.enabled else mix(theme.muted, theme.panel, 0.3))
    inner, face = box.inset(0.4 * em, 0), style.bold(em)
    if row.kind == "text":
        inner = box.inset(em, 0)
        parts.paint_label(canvas, inner, face, row, colour)
        menu.paint_entry(canvas, inner.trim(left=face.width(row.label) + 0.6 * em), em, row)
    else:
        if row.kind == "toggle":
            row = replace(row, label=f"{row.label}: {row.value}")
        face = face.shrink(row.label, inner.width, 0.8)
        parts.paint_label(canvas, inner, face, row, colour, "^")
