"""Paints the garbage on its way to a board: a segment an attack, the total and the cap."""

from collections.abc import Iterator

from components import Meter, View
from ecs_tetris.config.themes import mix
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.geometry import WHITE, Box
from ecs_tetris.window.paint.layout import BoardLayout
from ecs_tetris.window.paint.match import marks

METER = "garbage"


def meter_of(view: View) -> Meter | None:
    return next((meter for meter in view.meters if meter.id == METER), None)


def segments(track: Box, meter: Meter, attacks: tuple[int, ...]) -> Iterator[tuple[Box, bool]]:
    """Yields each attack's part of the track, oldest lowest, and whether it is ready to rise."""
    row, below = track.height / max(meter.maximum, 1), 0
    # A mod may have changed the meter, and then it is one bar.
    whole = attacks if sum(attacks) == meter.value else (meter.urgent, meter.value - meter.urgent)
    for lines in whole:
        top = min(below + lines, meter.maximum)
        if top > below:
            box = Box(track.x, track.bottom - top * row, track.width, (top - below) * row)
            yield box, below < meter.urgent
        below += lines


def paint_meter(
    canvas: Canvas, track: Box, unit: float, meter: Meter, attacks: tuple[int, ...], cap: int
) -> None:
    """An attack that is ready is solid, and one that still waits is hollow."""
    theme, radius, gap = canvas.theme, track.width * 0.3, max(round(unit * 0.07), 1)
    if meter.value <= 0:
        canvas.fill(track, theme.well, 0.7, radius)
        return
    canvas.fill(track.inset(-1), theme.well, 1, radius)
    solid, hollow = theme.colour(meter.colour), marks.gold(canvas)
    for box, ready in segments(track, meter, attacks):
        box = box.inset(0, min(gap, box.height / 4))
        if ready:
            canvas.fill(box, solid, 1, radius)
            canvas.fill(box.inset(box.width * 0.34, radius), mix(solid, WHITE, 0.55), 1, radius)
        else:
            canvas.fill(box, hollow, 0.22, radius)
            canvas.outline(box, hollow, unit / 16, 1, radius)
    if 0 < cap < meter.maximum:
        y = track.bottom - track.height * cap / meter.maximum
        tick = Box(track.x, y, track.width, 0).inset(-unit * 0.14, -gap)
        canvas.fill(tick.inset(0, -1), theme.well)
        canvas.fill(tick, theme.text)
    face, total = font(unit * 0.62, "ExtraBold"), str(meter.value)
    width = max(face.width(total) + 0.4 * unit, 0.95 * unit)
    chip = Box(track.right + 0.2 * unit - width, track.y - 1.1 * unit, width, 0.95 * unit)
    canvas.fill(
        chip, canvas.readable_colour(meter.colour) if meter.urgent else hollow, 1, unit * 0.25
    )
    canvas.text(chip, total, face, theme.well, "^")


def paint_thin(canvas: Canvas, layout: BoardLayout, view: View) -> None:
    """Paints a small board's garbage, where an attack that still waits is narrower."""
    field, thick = layout.field, max(round(layout.unit * 0.45), 2)
    track = Box(field.x - thick - max(round(layout.unit * 0.3), 1), field.y, thick, field.height)
    if meter := meter_of(view):
        for box, ready in segments(track, meter, view.attacks):
            colour = canvas.theme.colour(meter.colour if ready else "yellow")
            canvas.fill(box.trim(top=1, left=0 if ready else thick // 2), colour)
