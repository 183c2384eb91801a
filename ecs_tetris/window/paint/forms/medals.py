"""Paints medals. Each has a shape and a number of its own, so that colour is not needed."""

from math import cos, pi, sin

from PIL import Image

from ecs_tetris.app.ui.scene import MEDAL_COLOURS, Medal
from ecs_tetris.config.themes import mix
from ecs_tetris.window.paint import shapes
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.fonts import Font, font
from ecs_tetris.window.paint.forms import parts, style
from ecs_tetris.window.paint.geometry import BLACK, WHITE, Box

_NUMERALS = ("I", "II", "III", "IV", "V")
_OUTLINES = ((0.92,) * 48, (1,) * 6, (1, 0.8) * 12, (1, 0.66) * 6, (1.05,) * 4)
"""A disc, a hexagon, a sun, a star and a diamond reach this far from the middle at each corner."""
_RIBBON = ((0.2, 0), (0.42, 0), (0.5, 0.16), (0.58, 0), (0.8, 0), (0.58, 0.42), (0.42, 0.42))
_LARGEST = 256


def paint_medal(canvas: Canvas, box: Box, rank: int, won: bool = True) -> None:
    """Paints a medal on its ribbon, as large as fits. One that is not won is a faint outline."""
    theme, side = canvas.theme, int(min(box.width, box.height, _LARGEST))
    if side < 8:
        return
    box, won, shape = box.centred(side, side), won and rank > 0, max(rank, 1) - 1
    metal = MEDAL_COLOURS[shape]
    face = box.trim(top=side * 0.22).centred(round(side * 0.78), round(side * 0.78))
    if won:
        canvas.picture(canvas.atlas.sprite(_ribbon, side), box, theme.accent)
    else:
        canvas.picture(canvas.atlas.sprite(_ribbon, side), box, theme.muted, 0.25)
    faint = metal if rank else theme.muted
    layers = (
        ((1, mix(metal, BLACK, 0.35)), (0.9, mix(metal, WHITE, 0.45)), (0.76, metal))
        if won
        else ((1, mix(theme.panel, faint, 0.7)), (0.88, mix(theme.panel, faint, 0.14)))
    )
    for share, colour in layers:
        canvas.picture(canvas.atlas.sprite(_face, int(face.width), shape, share), face, colour)
    if rank:
        ink = mix(metal, BLACK, 0.72) if won else theme.muted
        canvas.text(face, _NUMERALS[shape], font(max(side * 0.27, 7), "ExtraBold"), ink, "^")


def paint_award(canvas: Canvas, box: Box, em: float, medal: Medal) -> None:
    """Paints a card with one large medal, its name, and what the next one takes."""
    theme, metal = canvas.theme, MEDAL_COLOURS[max(medal.rank, 1) - 1]
    parts.paint_plate(canvas, box, em, theme.colour("yellow"), medal.new)
    inner = box.inset(0.5 * em)
    detail, inner = style.bottom_of(inner, 1.4 * em)
    label, inner = style.bottom_of(inner, 1.7 * em, 0.2 * em)
    if medal.new:
        rays = inner.centred(*[min(inner.width, inner.height * 1.1, _LARGEST)] * 2)
        canvas.picture(canvas.atlas.sprite(_rays, max(int(rays.width), 1)), rays, metal, 0.3)
    paint_medal(canvas, inner, medal.rank)
    name = f"New: {medal.label}!" if medal.new else medal.label
    face = font(em * 1.2, "ExtraBold").shrink(name, label.width, 0.5)
    canvas.text(label, name, face, theme.text, "^")
    face = style.small(em).shrink(medal.detail, detail.width, 0.6)
    canvas.text(detail, medal.detail, face, theme.muted, "^")


def paint_medals(
    canvas: Canvas, box: Box, em: float, medals: tuple[Medal, ...], lines: int
) -> None:
    """Paints medals in lines, each over its label and any detail."""
    across = max(-(-len(medals) // lines), 1)
    width, height = box.width / across, box.height / lines
    face = font(em * 0.78, "Bold")
    room = width - 0.3 * em
    words = (word for medal in medals for word in (*medal.label.split(), medal.detail))
    face = min((face.shrink(word, room, 0.7) for word in words), default=face)
    labels = [_in_two(face, medal.label, room) for medal in medals]
    for index, medal in enumerate(medals):
        down, along = divmod(index, across)
        cell = Box(box.x + along * width, box.y + down * height, width, height).inset(0.1 * em)
        cell = cell.centred(cell.width, min(cell.height, cell.width + 2.4 * em))
        won = medal.won and medal.rank > 0
        if medal.detail:
            line, cell = style.bottom_of(cell, 1.15 * em)
            canvas.text(line, medal.detail, face, canvas.theme.text, "^")
        pitch = 1.2 * face.size
        under, cell = style.bottom_of(cell, max(map(len, labels)) * pitch + 0.2 * em)
        for text in labels[index]:
            line, under = style.top_of(under, pitch)
            canvas.text(line._replace(y=line.y + 0.1 * em), text, face, canvas.theme.muted, "^")
        paint_medal(canvas, cell, medal.rank, won)


def _in_two(face: Font, text: str, width: float) -> tuple[str, ...]:
    first, *rest = face.wrap(text, width) or ("",)
    return (first, " ".join(rest)) if rest else (first,)


def _face(side: int, shape: int, share: float) -> Image.Image:
    reaches = _OUTLINES[shape]
    corners = ((2 * pi * n / len(reaches), r * share * 0.96) for n, r in enumerate(reaches))
    return shapes.polygon([(sin(angle) * r, -cos(angle) * r) for angle, r in corners], side)


def _ribbon(side: int) -> Image.Image:
    return shapes.polygon([(2 * x - 1, 2 * y - 1) for x, y in _RIBBON], side)


def _rays(side: int) -> Image.Image:
    corners = ((pi * n / 24, 1 if n % 3 else 0) for n in range(48))
    return shapes.polygon([(sin(angle) * r, -cos(angle) * r) for angle, r in corners], side)
