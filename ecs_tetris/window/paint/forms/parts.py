"""Paints the small parts of pages: pictures, stars, marked labels, figures and selection."""

from collections import Counter
from math import cos, pi, sin, sqrt

from PIL import Image

from components import Tile
from ecs_tetris.app.ui.scene import PICTURE_COLOURS, Lead, Row
from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.window.paint import hints, shapes
from ecs_tetris.window.paint.canvas import Align, Canvas
from ecs_tetris.window.paint.fonts import Font
from ecs_tetris.window.paint.forms import style
from ecs_tetris.window.paint.geometry import Box, clamp
from ecs_tetris.window.paint.transforms import moved

_HEAP = ".........I/.........I/S.......LI/SS...TLLLI/JSOOTTZZ.J/JJOO.T.ZZJ"


def paint_picture(
    canvas: Canvas, box: Box, picture: str, opacity: float = 1.0, standing: bool = False
) -> None:
    """Paints a picture as large as fits: in the middle of the box, or `standing` on its floor."""
    rows = picture.split("/")
    across = max(*map(len, rows), 1)
    side = int(min(box.width / across, box.height / len(rows)))
    place = box.centred(side * across, side * len(rows))
    left, top = round(place.x), round(box.bottom - place.height if standing else place.y)
    squares = {
        letter: canvas.record(
            Canvas.square, left, top, side, Tile("", opacity, letter.islower(), colour=colour), None
        )
        for letter in dict.fromkeys(picture if side > 1 else "")
        if (colour := PICTURE_COLOURS.get(letter.upper()))
    }
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in squares:
                canvas.replay(moved(squares[letter], x * side, y * side))


def colour_of(picture: str) -> str:
    """Returns the name of the commonest colour in a picture, other than grey and white."""
    counts = Counter(letter for letter in picture.upper() if letter in "IJLOSTZ")
    return PICTURE_COLOURS[max(counts, key=counts.__getitem__, default="J")]


def paint_stage(canvas: Canvas, box: Box, em: float, colour: str, strength: float) -> Box:
    """Paints a well that is lit from its floor, and returns the room for a picture on that."""
    glow = canvas.theme.colour(colour)
    floor, above = style.bottom_of(box, round(clamp(box.height / 24, 0.15 * em, 0.4 * em)))
    canvas.fill(box, canvas.theme.well, 1, 0.4 * em)
    canvas.gradient(above, glow, glow, 0, 0.5 * strength)
    canvas.fill(floor, glow, 0.3 + 0.7 * strength)
    margin = min(0.6 * em, min(box.width, box.height) / 20)
    return above.trim(margin, margin, margin)


def paint_staged(canvas: Canvas, box: Box, em: float, picture: str, strength: float = 0.7) -> None:
    """Paints a picture on a stage of its own colour. With no picture, it is a heap of pieces."""
    picture = picture or _HEAP
    room = paint_stage(canvas, box, em, colour_of(picture), strength)
    room = room.centred(min(room.width, 2.4 * em * len(picture.partition("/")[0])), room.height)
    paint_picture(canvas, room, picture, standing=True)


def paint_heap(canvas: Canvas, box: Box) -> None:
    """Paints faint pieces on the floor of a box that has little else to show."""
    paint_picture(canvas, box, _HEAP, 0.2, standing=True)


def paint_lead_label(canvas: Canvas, box: Box, em: float, lead: Lead) -> None:
    """Paints what the lead is. A record says so, with a star."""
    label, colour = lead.label.upper(), canvas.theme.muted
    if lead.record:
        colour = canvas.readable_colour("yellow")
        paint_star(canvas, box._replace(width=1.2 * em))
        box, long = box.trim(left=1.6 * em), f"{label} · PERSONAL BEST"
        label = long if style.caps(em).width(long) <= box.width else f"{label} · PB"
    canvas.text(box, label, style.caps(em), colour)


def paint_star(canvas: Canvas, box: Box, lit: bool = True) -> None:
    side, theme = max(round(min(box.width, box.height)), 1), canvas.theme
    colour = theme.colour("yellow") if lit else mix(theme.panel, theme.muted, 0.3)
    canvas.picture(canvas.atlas.sprite(_star, side), box.centred(side, side), colour)


def _star(side: int) -> Image.Image:
    reaches = ((point * pi / 5, 0.46 if point % 2 else 1.04) for point in range(10))
    return shapes.polygon([(sin(a) * r, 0.1 - cos(a) * r) for a, r in reaches], side)


def paint_label(
    canvas: Canvas,
    box: Box,
    face: Font,
    row: Row,
    colour: Rgb,
    align: Align = "<",
) -> None:
    """Paints a row's label, with a line under the letter that picks it, or its key after it."""
    used = canvas.text(box, row.label, face, colour, align)
    left = box.x + (box.width - used) * "<^>".index(align) / 2
    if row.key:
        hints.paint_cap(
            canvas, box.trim(left=left - box.x + used + face.size / 5), face.size / 3, row.key
        )
    elif row.mark is not None and row.enabled:
        end = face.width(row.label[: row.mark + 1])
        width = face.width(letter := row.label[row.mark : row.mark + 1])
        if end <= box.width:
            drop = 0.7 if letter in "gjpqy" else 0.52
            y, thick = box.middle + face.size * drop, max(round(face.size / 24), 1)
            canvas.fill(Box(left + end - width, y, width, thick), colour, 0.7)


def paint_plate(canvas: Canvas, box: Box, em: float, colour: Rgb, selected: bool) -> None:
    """Paints what a tile or card lies on. Selection shows by a thick line, not by colour alone."""
    radius = style.RADIUS * em
    if selected:
        canvas.halo(box.inset(0.1 * em), colour, 0.8 * em, 0.55)
    canvas.card(box, radius, 1 if selected else style.OPACITY)
    if selected:
        canvas.fill(box, colour, 0.04, radius)
        canvas.outline(box, colour, em / 6, 1, radius)


def paint_glow(canvas: Canvas, box: Box, em: float, colour: Rgb, strength: float) -> None:
    """Lights a card from its foot."""
    radius = int(style.RADIUS * em)
    left, top, right, bottom = map(round, (box.x, box.y, box.right, box.bottom))
    above = Box(left, top + radius, right - left, max(bottom - top - 2 * radius, 0))
    canvas.gradient(above, colour, colour, 0, strength)
    for row in range(radius):
        # The light follows the card's round corners.
        within = round(radius - sqrt(radius**2 - (row + 0.5) ** 2))
        line = Box(left, above.bottom + row, above.width, 1).inset(within, 0)
        canvas.fill(line, colour, strength)


def paint_figure(canvas: Canvas, box: Box, em: float, label: str, value: str) -> None:
    """Paints a value under its label, in the middle of the box's height."""
    above, below = style.top_of(box.centred(box.width, 3.6 * em), 1.2 * em)
    label = label.upper()
    canvas.text(above, label, style.caps(em).shrink(label, box.width, 0.8), canvas.theme.muted)
    canvas.text(below, value, style.for_value(style.title(em), value, box.width), canvas.theme.text)
