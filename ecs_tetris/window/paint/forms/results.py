"""Paints a page of results: the lead, its figures, the graph and tables, and confetti."""

import random
from dataclasses import replace
from functools import cache, partial
from itertools import cycle
from math import sin

from components import PALETTE
from ecs_tetris.app.ui.scene import Graph, Lead, Page, Table
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.forms import chips, content, graph, medals, parts, style
from ecs_tetris.window.paint.geometry import Box, clamp

_FLAKES = 110
_FIGURE_COLOURS = ("purple", "green", "blue", "cyan")


def paint_results(canvas: Canvas, room: Box, em: float, page: Page) -> tuple[style.Places, int]:
    """Returns the places of the chips, and how far the tables can be scrolled."""
    gap, radius, pad = style.GAP * em, style.RADIUS * em, style.PAD * em
    note, room = style.bottom_of(room, em, 0.3 * em)
    style.paint_prose(canvas, note, style.small(em), page.note, "^")
    places, room = chips.paint_chips(canvas, room, em, page)
    wide = room.width > 34 * em
    top, room = style.top_of(room, min((11.6 if wide else 7.5) * em, room.height * 0.45), gap)
    medal = page.lead and page.lead.medal
    if wide:
        lead = top._replace(width=top.width * (0.65 if medal else 0.56))
        figures = top.trim(left=lead.width + gap)
    else:
        lead, (figures, room) = top, style.top_of(room, min(8.4 * em, room.height * 0.45), gap)
    lead = lead if page.figures else top
    if medal:
        award = lead.trim(left=lead.width - min(lead.width * 0.3, 11 * em))
        canvas.layer(medals.paint_award, award, em, medal)
        lead = lead.trim(right=award.width + gap)
    if page.lead:
        canvas.layer(_lead, lead, em, page.lead)
    canvas.layer(_figures, figures, em, page.figures)
    blocks = page.content
    drawn = next((block for block in blocks if isinstance(block, Graph)), None)
    if wide and room.height > 8 * em:
        lines = page.picture.split("/")
        width = min(
            (room.height - 2 * pad) * len(lines[0]) / len(lines) + 2 * pad, room.width * 0.4
        )
        if page.picture and room.width - width > (50 if drawn else 26) * em:
            canvas.layer(_board, room._replace(width=width), em, page.picture)
            room = room.trim(left=width + gap)
        if drawn:
            plot = room._replace(width=room.width * 0.4 if len(blocks) > 1 else room.width)
            canvas.layer(Canvas.card, plot, radius, style.OPACITY)
            canvas.layer(graph.paint_titled, plot.inset(pad), em, drawn)
            room = room.trim(left=plot.width + gap)
            blocks = tuple(block for block in blocks if block is not drawn)
    tables = [block for block in blocks if isinstance(block, Table)]
    only_lists = len(tables) == len(blocks) and not any(table.headings for table in tables)
    if only_lists and len(tables) == 1 and len(rows := tables[0].rows) > 1 and room.width > 34 * em:
        # On one wide card, the values would be too far from their labels.
        half = (len(rows) + 1) // 2
        tables = [replace(tables[0], rows=rows[:half]), Table(rows[half:])]
    cells = style.columns(room, len(tables), em)
    if only_lists and all(map(partial(_fits, em), tables, cells)):
        for table, cell in zip(tables, cells, strict=True):
            canvas.layer(_list, cell, em, table)
        return places, 0
    canvas.layer(Canvas.card, room, radius, style.OPACITY)
    canvas.layer(content.paint_content, room.inset(pad), em, blocks, page.scroll)
    return places, content.scroll_limit(room.inset(pad), em, blocks)


def _board(canvas: Canvas, box: Box, em: float, picture: str) -> None:
    canvas.card(box, style.RADIUS * em, style.OPACITY)
    parts.paint_staged(canvas, box.inset(0.4 * em), em, picture, 0.4)


def _fits(em: float, table: Table, box: Box) -> bool:
    widths = (style.small(em).width("".join(row)) for row in table.rows)
    tall = (1.45 * len(table.rows) + 3) * em
    return tall <= box.height and max(widths, default=0) + 2.4 * em <= box.width


def _list(canvas: Canvas, box: Box, em: float, table: Table) -> None:
    """Paints a table of labels and values on a card of its own, spread over its height."""
    theme = canvas.theme
    canvas.card(box, style.RADIUS * em, style.OPACITY)
    head, box = style.top_of(box.inset(em, style.PAD * em), 1.6 * em)
    canvas.text(head, table.title.upper(), style.caps(em), theme.accent)
    pitch = min(box.height // max(len(table.rows), 1), 7.5 * em)
    for index, (label, *values) in enumerate(table.rows):
        line, box = style.top_of(box, pitch)
        if index:
            canvas.fill(line._replace(height=1), theme.frame, 0.25)
        roomy = pitch > 2 * em and line.width > 14 * em
        # A table of few rows has large values, so that its card is not left bare.
        value, size = " ".join(values), clamp(pitch / 2.4, 1.1 * em, 1.9 * em)
        spare = line.width - font(em).width(label) - em
        face = font(size, "ExtraBold").shrink(value, spare, 0.6) if roomy else style.bold(em)
        line = line.trim(right=canvas.text(line, value, face, theme.text, ">"))
        canvas.text(line, label, font(em) if roomy else style.small(em), theme.muted)
    if box.height > 4 * em:
        parts.paint_heap(canvas, box)


def _lead(canvas: Canvas, box: Box, em: float, lead: Lead) -> None:
    theme = canvas.theme
    canvas.replay(canvas.recall(_under_lead, box, em, lead.record or lead.won))
    inner = box.inset(1.4 * em, style.PAD * em)
    head, inner = style.top_of(inner, 2 * em)
    if lead.gap:
        face, colour = font(em * 1.1, "ExtraBold"), "green" if lead.better else "red"
        ink = canvas.readable_colour(colour)
        pill = head.trim(left=max(head.width - face.width(lead.gap) - 1.6 * em, 0))
        canvas.fill(pill, ink, 0.16, em)
        canvas.text(pill, lead.gap, face, ink, "^")
        head = head.trim(right=pill.width + 0.5 * em)
    parts.paint_lead_label(canvas, head, em * 1.15, lead)
    face = style.for_value(style.huge(min(1.3 * em, inner.height / 5.8)), lead.text, inner.width)
    canvas.text(inner, lead.text, face, theme.text)


def _under_lead(canvas: Canvas, box: Box, em: float, won: bool) -> None:
    """The cards are recalled apart from their figures, which no rehearsal can know."""
    gold = canvas.theme.colour("yellow")
    parts.paint_plate(canvas, box, em, gold, won)
    parts.paint_glow(canvas, box, em, gold if won else canvas.theme.accent, 0.4 if won else 0.25)


def _under_figure(canvas: Canvas, box: Box, em: float, colour: str) -> None:
    canvas.card(box, style.RADIUS * em, style.OPACITY)
    parts.paint_glow(canvas, box, em, canvas.theme.colour(colour), 0.22)


def _figures(canvas: Canvas, box: Box, em: float, figures: tuple[tuple[str, str], ...]) -> None:
    lines = [figures[at : at + 2] for at in range(0, len(figures), 2)]
    height = (box.height - style.GAP * em * (len(lines) - 1)) / max(len(lines), 1)
    colours = cycle(_FIGURE_COLOURS)
    for line in lines:
        strip, box = style.top_of(box, height, style.GAP * em)
        for figure, cell in zip(line, style.columns(strip, len(line), em), strict=True):
            canvas.replay(canvas.recall(_under_figure, cell, em, next(colours)))
            size = min(em, cell.height / 4)
            parts.paint_figure(canvas, cell.inset(style.PAD * em, 0), size, *figure)


def paint_confetti(canvas: Canvas, window: Box, em: float, progress: float) -> None:
    """Two bursts rise from the bottom corners, and flutter down as they fade."""
    thrown = 1 - (1 - progress) ** 5
    for index, (reach, rise, spin) in enumerate(_flakes()):
        across = reach * thrown * 0.6 + sin(progress * spin) * 0.008
        x = window.width * (across if index % 2 else 1 - across)
        y = window.height * (1 - rise * thrown + progress**2 * 0.7)
        flake = Box(x, y, 0.55 * em, em * (0.12 + 0.45 * abs(sin(progress * spin + index))))
        canvas.fill(flake, canvas.theme.colour(PALETTE[index % 7]), clamp((1 - progress) * 4))


@cache
def _flakes() -> list[tuple[float, float, float]]:
    chance = random.Random(1)
    return [
        (chance.uniform(0.03, 1), chance.uniform(0.4, 1.1), chance.uniform(8, 20))
        for _ in range(_FLAKES)
    ]
