"""Paints what lies along the window's edges: the status, notices and inspector."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs_tetris.app.ui.scene import Board, Table
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.forms import content
from ecs_tetris.window.paint.geometry import BLACK, Box
from ecs_tetris.window.paint.layout import BoardLayout

_MOST_NOTICES = 4


class Notice(NamedTuple):
    card: Box
    lines: tuple[str, ...]


def status_room(em: float, boards: Sequence[Board]) -> float:
    """Returns the height kept above boards, so that they hold still as a status comes or goes."""
    if not all(board.view.headroom > 2 for board in boards):
        return 2.0 * em
    return 0.0 if len(boards) == 1 else em


def clear_of(status: Box, layouts: Sequence[BoardLayout]) -> Box:
    """Returns the status's box, moved aside from a lone playfield whose pieces would reach it."""
    if len(layouts) == 1 and layouts[0].field.y - 3 * layouts[0].cell < status.bottom:
        aside = status.trim(left=layouts[0].field.right + 0.3 * status.height - status.x)
        if aside.width > 6 * status.height:
            return aside._replace(height=max(layouts[0].field.y - aside.y, aside.height))
    return status


def paint_status(canvas: Canvas, box: Box, em: float, status: str) -> None:
    """Paints the status at the top of the box, on several lines where there is room for them."""
    face, pitch, width = font(em * 0.92, "Bold"), round(1.15 * em), box.width - 1.6 * em
    lines = face.wrap(status, width)
    if len(lines) > (most := max(int((box.height - 0.35 * em) // pitch), 1)):
        face = face.shrink(status, (width - 1.4 * em) * most)
        lines = face.wrap(status, width)
        lines = (*lines[: most - 1], " ".join(lines[most - 1 :]))
    box = box._replace(y=box.y + 0.05 * em, height=round(pitch * len(lines) + 0.35 * em))
    pill = box.centred(min(max(map(face.width, lines)) + 2.4 * em, box.width), box.height)
    canvas.card(pill, 0.75 * em, 0.85)
    for index, line in enumerate(lines):
        place = pill.inset(0.8 * em, 0.175 * em).trim(top=index * pitch)._replace(height=pitch)
        canvas.text(place, line, face, canvas.theme.text, "^")


def place_notices(box: Box, em: float, notices: Sequence[str]) -> list[Notice]:
    """Stacks cards up from the bottom right corner of the box, with the newest lowest."""
    face, box = font(em * 0.88), box.inset(0.7 * em)
    room = min(box.width - 2.2 * em, 36 * em)
    placed = []
    for notice in reversed(notices[-_MOST_NOTICES:]):
        lines = face.wrap(notice, room)[:8]
        width, height = max(map(face.width, lines)) + 2.2 * em, (1.3 * len(lines) + 1) * em
        placed.append(Notice(Box(box.right - width, box.bottom - height, width, height), lines))
        box = box.trim(bottom=height + 0.5 * em)
    return placed


def paint_notices(canvas: Canvas, em: float, notices: Sequence[Notice]) -> None:
    for card, lines in notices:
        canvas.halo(card, BLACK, em, 0.2 if canvas.light else 0.5)
        canvas.card(card, em * 0.5)
        stripe = Box(card.x + 0.55 * em, card.y + 0.6 * em, 0.22 * em, card.height - 1.2 * em)
        canvas.fill(stripe, canvas.theme.warning, 1, em)
        for index, line in enumerate(lines):
            place = card.trim(left=1.3 * em, top=(0.5 + 1.3 * index) * em)
            canvas.text(place._replace(height=1.3 * em), line, font(em * 0.88), canvas.theme.text)


def place_inspector(
    window: Box, em: float, tables: tuple[Table, ...]
) -> tuple[Box, list[tuple[Box, tuple[Table, ...]]]]:
    """Returns the room that is left, and the boxes: the first table on the left, the rest right.

    Their widths do not follow what they hold, or the boards between them would tremble.
    """
    if not tables:
        return window, []
    if window.width < window.height:
        lower = window.trim(top=window.height * 0.58)
        return window.trim(bottom=lower.height), [(lower.inset(0.4 * em), tables)]
    left = min(15 * em, window.width * 0.26)
    right = min(20 * em, window.width * 0.3) if len(tables) > 1 else 0
    boxes = [
        (window._replace(width=left).inset(0.4 * em), tables[:1]),
        (window.trim(left=window.width - right).inset(0.4 * em), tables[1:]),
    ]
    return window.trim(left=left, right=right), boxes[: len(tables)]


def paint_inspector(canvas: Canvas, box: Box, em: float, tables: tuple[Table, ...]) -> None:
    size = max(em * 0.72, 10)
    canvas.card(box, size * 0.6, 0.85)
    content.paint_content(canvas, box.inset(0.4 * size), size, tables, 0)
