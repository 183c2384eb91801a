"""Paints how a player's round has ended: gold and a crown for a win, a red stamp for a loss."""

from ecs_tetris.config.themes import mix
from ecs_tetris.play.standings import Standing, ordinal
from ecs_tetris.window.paint import shapes
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import font
from ecs_tetris.window.paint.geometry import BLACK, WHITE, Box
from ecs_tetris.window.paint.layout import BoardLayout
from ecs_tetris.window.paint.match import marks

_TINY = 7
"""With a smaller unit, a board has room for a place and no more."""


def paint_win(canvas: Canvas, field: Box, unit: float, banner: str) -> None:
    gold = canvas.theme.colour("yellow")
    face = font(unit * 2.1, "ExtraBold").shrink(banner, field.width * 0.9, least=0.3)
    band = Box(field.x, field.y + field.height * 0.42, field.width, 0).inset(0, -face.size * 0.9)
    crown = Box(field.x, band.y - 3.6 * unit, field.width, 3.4 * unit)
    canvas.picture(canvas.atlas.sprite(shapes.glow), band.inset(-unit, -6 * unit), gold, 0.4)
    marks.shape(canvas, crown, marks.CROWN, marks.gold(canvas))
    canvas.gradient(band, mix(gold, WHITE, 0.35), gold)
    canvas.text(band, banner, face, mix(gold, BLACK, 0.85), "^")


def paint_loss(canvas: Canvas, field: Box, unit: float, banner: str, standing: Standing) -> None:
    theme, red = canvas.theme, canvas.readable_colour("red")
    face = font(unit * 2.5, "ExtraBold").shrink(banner, field.width * 0.68, least=0.3)
    middle = Box(field.x, field.y + field.height * 0.3, field.width, 0)
    stamp = middle.centred(face.width(banner) + face.size * 0.7, face.size * 1.4)
    canvas.fill(stamp, theme.well, 0.85, unit * 0.4)
    canvas.outline(stamp, red, unit * 0.2, 1, unit * 0.4)
    canvas.text(stamp, banner, face, red, "^")
    line = Box(field.x, stamp.bottom + 0.4 * unit, field.width, 0).inset(0.3 * unit, 0)
    if standing.out_by:
        by = f"by {standing.out_by}"
        small = font(max(unit * 0.85, 11), "Bold").shrink(by, line.width)
        line = line._replace(height=small.size * 1.4)
        canvas.text(line, by, small, theme.text, "^")
    if standing.place:
        line = line._replace(y=line.bottom + 0.6 * unit, height=3 * unit)
        canvas.text(line, ordinal(standing.place), font(unit * 2.8, "ExtraBold"), theme.text, "^")


def paint_small(
    canvas: Canvas, layout: BoardLayout, banner: str, standing: Standing, out: bool
) -> None:
    field, unit = layout.field, layout.unit
    if not banner:
        return
    if unit >= _TINY and standing.won:
        paint_win(canvas, field, unit, banner)
    elif unit >= _TINY and out:
        paint_loss(canvas, field, unit, banner, standing)
    elif standing.won:
        marks.shape(canvas, field.inset(unit), marks.CROWN, marks.gold(canvas))
    else:
        text = str(standing.place) if out and standing.place else banner
        face = font(unit * 4.4, "ExtraBold").shrink(text, field.width * 0.9, least=0.3)
        if not out:
            canvas.fill(field.centred(field.width, face.size * 1.5), canvas.theme.panel, 0.9)
        canvas.text(field, text, face, canvas.theme.muted if out else canvas.theme.text, "^")
