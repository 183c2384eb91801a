"""Paints attacks: their arcs between boards, the spike that they add up to, and cancelling."""

from collections.abc import Sequence
from math import cos, hypot, pi, sin

from ecs_tetris.app.ui.scene import Board
from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.play.standings import (
    ARC_TICKS,
    CANCEL_TICKS,
    IMPACT_TICKS,
    MOST_ARCS,
    SPIKE_TICKS,
    Arc,
    Burst,
)
from ecs_tetris.window.paint import hud, shapes
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.geometry import WHITE, Box, clamp
from ecs_tetris.window.paint.layout import BoardLayout
from ecs_tetris.window.paint.match import marks
from ecs_tetris.window.paint.transforms import faded, scaled

Point = tuple[float, float]
_TAIL, _TAIL_DOTS = 0.4, 36
"""An arc's tail covers this share of its path."""
_POP_TICKS, _FADE_TICKS = 8, 15
_LARGE_SPIKE = 8


def paint_arcs(
    canvas: Canvas,
    em: float,
    arcs: Sequence[Arc],
    boards: Sequence[Board],
    layouts: Sequence[BoardLayout],
) -> None:
    """Each has a layer, used or not, so that the layers above keep their places."""
    canvas.end_layer()
    for index in range(MOST_ARCS):
        if index < len(arcs) and not canvas.look.calm:
            arc = arcs[index]
            source, target = layouts[arc.source], layouts[arc.target]
            first = next((at for at, board in enumerate(boards) if not board.small), None)
            hostile = not boards[arc.target].small and arc.source != first
            colour = canvas.theme.danger if hostile else canvas.theme.accent
            start = source.field.centre, source.field.y
            end = target.field.centre, target.field.middle
            if boards[arc.source].small:
                start = source.field.centre, source.field.middle
            if not boards[arc.target].small:
                end = target.field.x - 0.6 * target.unit, target.field.y - 0.6 * target.unit
            _arc(canvas, start, end, em * (0.24 + 0.035 * min(arc.lines, 10)), colour, arc.age)
        canvas.end_layer()


def _arc(canvas: Canvas, start: Point, end: Point, radius: float, colour: Rgb, age: int) -> None:
    (x0, y0), (x1, y1) = start, end
    peak = max(min(y0, y1) - 0.28 * hypot(x1 - x0, y1 - y0), 0)

    def at(share: float) -> Box:
        y = (1 - share) ** 2 * y0 + 2 * share * (1 - share) * peak + share**2 * y1
        return Box(x0 + (x1 - x0) * share, y, 0, 0)

    glow, dot = canvas.atlas.sprite(shapes.glow), canvas.atlas.sprite(shapes.disc, 32)
    head = (age + 1) / ARC_TICKS
    for step in range(_TAIL_DOTS):
        near = step / _TAIL_DOTS
        if 0 <= (share := head - _TAIL * (1 - near)) <= 1:
            canvas.picture(dot, at(share).inset(-radius * (0.2 + 0.7 * near)), colour, near)
    if head <= 1:
        canvas.picture(glow, at(head).inset(-radius * 4.5), colour, 0.8)
        canvas.picture(dot, at(head).inset(-radius), mix(colour, WHITE, 0 if canvas.light else 0.8))
        return
    burst = (age + 1 - ARC_TICKS) / (IMPACT_TICKS + 1)
    canvas.picture(glow, at(1).inset(-radius * (4 + 4 * burst)), colour, 1 - burst)
    _sparks(canvas, at(1), radius * 7, radius * 1.2, colour, burst)


def _sparks(
    canvas: Canvas, at: Box, reach: float, size: float, colour: Rgb, progress: float
) -> None:
    sprite, thrown = canvas.atlas.sprite(shapes.sparkle), 1 - (1 - progress) ** 3
    for index in range(10):
        angle, far = (index + 0.3) * pi / 5, reach * thrown * (1 if index % 2 else 0.6)
        spot = Box(at.x + cos(angle) * far, at.y + sin(angle) * far, 0, 0)
        canvas.picture(sprite, spot.inset(-size * (1 - 0.6 * progress)), colour, 1 - progress**2)


def paint_cancel(canvas: Canvas, layout: BoardLayout, cancelled: Burst | None, left: int) -> None:
    """Sparks fly from the top of the garbage that is left. They pass behind the playfield."""
    if cancelled and not canvas.look.calm and (progress := 2 * cancelled.age / CANCEL_TICKS) < 1:
        unit, field = layout.unit, layout.field
        y = max(field.bottom - (left + cancelled.lines / 2) * layout.cell, field.y)
        at, colour = Box(field.x - 0.5 * unit, y, 0, 0), canvas.readable_colour("cyan")
        flash = at.inset(-unit, -unit * (1 + min(cancelled.lines, 8) / 2))
        canvas.picture(canvas.atlas.sprite(shapes.glow), flash, colour, 1 - progress)
        _sparks(canvas, at, 3 * unit, 0.55 * unit, colour, progress)
    canvas.end_layer()


def paint_spike(canvas: Canvas, layout: BoardLayout, spike: Burst | None) -> None:
    """The number stands above the right column, where it hides nothing."""
    if spike:
        unit = layout.unit
        box = layout.right._replace(y=layout.right.y - 2.75 * unit, height=2.6 * unit)
        quads = canvas.recall(_spike, box, unit, spike.lines)
        if not canvas.look.calm:
            pop = 1 + 0.45 * (1 - clamp(spike.age / _POP_TICKS)) ** 2
            quads = scaled(quads, pop, box.centre, box.middle)
        canvas.replay(faded(quads, clamp((SPIKE_TICKS - spike.age) / _FADE_TICKS)))
    canvas.end_layer()


def _spike(canvas: Canvas, box: Box, unit: float, lines: int) -> None:
    large = lines >= _LARGE_SPIKE
    colour = marks.gold(canvas) if lines >= 4 else canvas.theme.text
    colour = canvas.readable_colour("orange") if large else colour
    number = box.trim(bottom=0.55 * unit)
    if large:
        canvas.picture(canvas.atlas.sprite(shapes.glow), number.inset(-0.6 * unit), colour, 0.45)
    face = font(unit * (2.3 if large else 1.9), "ExtraBold").shrink(str(lines), box.width)
    canvas.text(number, str(lines), face, colour, "^")
    label = "SPIKE" if large else "ATTACK"
    canvas.text(box.trim(top=number.height - 0.4 * unit), label, hud.label_font(unit), colour, "^")
