"""Paints key caps with what they do: in lines under the screen, or in a column beside a board."""

from collections.abc import Sequence

from ecs_tetris.app.ui.scene import Hint
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.geometry import Box

PITCH = 2.05
"""A line is this many font sizes high."""
_BETWEEN_PLAYERS = 0.35


def lines_of(hints: Sequence[Hint], size: float, width: float) -> list[list[Hint]]:
    """Breaks the hints into as few lines as will hold them, of about equal length."""

    def flow(limit: float) -> list[list[Hint]]:
        lines: list[list[Hint]] = []
        for hint in hints:
            if not lines or _line_width([*lines[-1], hint], size) > limit:
                lines.append([])
            lines[-1].append(hint)
        return lines

    fewest = flow(width)
    trials = (flow(width * share / 10) for share in range(5, 10) if len(fewest) > 1)
    return next((lines for lines in trials if len(lines) == len(fewest)), fewest)


def paint_lines(canvas: Canvas, box: Box, size: float, hints: Sequence[Hint]) -> None:
    for index, line in enumerate(lines_of(hints, size, box.width)):
        x = max(box.centre - _line_width(line, size) / 2, box.x)
        for hint in line:
            place = Box(x, box.y + index * PITCH * size, box.right - x, PITCH * size)
            _hint(canvas, place, size, hint, _cap_columns([hint], size))
            x += _line_width([hint], size) + 1.3 * size


def paint_plate(canvas: Canvas, box: Box, size: float, hints: Sequence[Hint]) -> None:
    """Paints a card for the lines to lie on, no wider than they are."""
    lines = lines_of(hints, size, box.width)
    width = max(_line_width(line, size) for line in lines)
    plate = Box(box.centre - width / 2, box.y, width, len(lines) * PITCH * size)
    canvas.card(plate.inset(-0.8 * size, -0.25 * size), 0.6 * size)


def column_width(hints: Sequence[Hint], size: float) -> float:
    labels = max(font(size).width(hint.label) for hint in hints)
    return sum(_cap_columns(hints, size)) + 0.5 * size + labels


def paint_column(canvas: Canvas, box: Box, size: float, hints: Sequence[Hint]) -> None:
    """Paints the hints one above another, standing on the bottom of the box."""
    columns = _cap_columns(hints, size)
    for index, hint in enumerate(hints):
        y = box.bottom - (len(hints) - index) * PITCH * size
        _hint(canvas, Box(box.x, y, box.width, PITCH * size), size, hint, columns)


def paint_large(canvas: Canvas, box: Box, size: float, hint: Hint) -> None:
    """Paints one cap as large as the box allows, over its label."""
    face = font(size, "Bold").shrink(hint.label, box.width, 0.5)
    large = min((box.height - 2 * size) / 1.8, 3 * size)
    large = max(int(large * min(0.9 * box.width / max(_cap_width(hint.keys, large), 1), 1)), 6)
    both = box.centred(box.width, 1.6 * large + 2 * size)
    cap = both.trim(bottom=2 * size)
    paint_cap(canvas, cap.centred(_cap_width(hint.keys, large), cap.height), large, hint.keys)
    canvas.text(both.trim(top=cap.height + 0.3 * size), hint.label, face, canvas.theme.text, "^")


def _cap_width(keys: str, size: float) -> float:
    return max(font(size * 0.92, "Bold").width(keys) + 0.9 * size, 1.6 * size) if keys else 0


def _cap_columns(hints: Sequence[Hint], size: float) -> tuple[float, float]:
    """Returns the width for a player's keys, and that for a partner's with the gap before them."""
    own = max(_cap_width(hint.keys, size) for hint in hints)
    partner = max(_cap_width(hint.partner, size) for hint in hints)
    return own, partner and partner + _BETWEEN_PLAYERS * size


def _line_width(hints: Sequence[Hint], size: float) -> float:
    return sum(column_width([hint], size) for hint in hints) + 1.3 * size * (len(hints) - 1)


def _hint(canvas: Canvas, box: Box, size: float, hint: Hint, columns: tuple[float, float]) -> None:
    own, partner = columns
    paint_cap(canvas, box.trim(left=own - _cap_width(hint.keys, size)), size, hint.keys)
    paint_cap(canvas, box.trim(left=own + _BETWEEN_PLAYERS * size), size, hint.partner)
    label = box.trim(left=own + partner + 0.5 * size)
    canvas.text(label, hint.label, font(size), canvas.theme.muted)


def paint_cap(canvas: Canvas, box: Box, size: float, keys: str) -> None:
    theme, width, height = canvas.theme, min(_cap_width(keys, size), box.width), round(1.6 * size)
    if width:
        cap = Box(box.x, box.middle - height / 2, width, height)
        canvas.fill(cap, theme.panel, 1, size * 0.35)
        canvas.outline(cap, theme.frame, size / 16, 0.55, size * 0.35)
        canvas.text(cap, keys, font(size * 0.92, "Bold"), theme.text, "^", 0.9)
