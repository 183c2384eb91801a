"""Paints the words of a game in play: its figures, badges and captions."""

from collections.abc import Sequence

from components import Badge, Caption, Figure
from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.window.paint import shapes
from ecs_tetris.window.paint.canvas import Align, Canvas
from ecs_tetris.window.paint.fonts import CAP_HEIGHT, Font, font
from ecs_tetris.window.paint.geometry import WHITE, Box, clamp
from ecs_tetris.window.paint.layout import BoardLayout
from ecs_tetris.window.paint.transforms import faded, scaled

BADGE = 1.15
"""A badge takes this many units of height, with the gap above it."""
_POP_TICKS, _FADE_TICKS = 10, 20


def label_font(unit: float) -> Font:
    return font(max(unit * 0.38, min(unit * 0.5, 11)), "Bold", spacing=0.1)


def paint_figure(
    canvas: Canvas,
    box: Box,
    unit: float,
    size: float,
    figure: Figure,
    align: Align,
    colour: Rgb | None = None,
) -> None:
    """Paints a value of that size on the bottom of the box, with its label above it."""
    label, small = figure.label.upper(), label_font(unit)
    if small.width(label) > box.width:
        small = small._replace(spacing=0).shrink(label, box.width)
    large = font(size, "ExtraBold", tabular=True).shrink(figure.value, box.width, least=0.4)
    value = box.trim(top=box.height - large.size * CAP_HEIGHT)
    above = Box(box.x, value.y - small.size - 0.16 * unit, box.width, small.size)
    canvas.text(above, label, small, canvas.theme.muted, align)
    canvas.text(value, figure.value, large, colour or canvas.theme.text, align)


def paint_gap(canvas: Canvas, room: Box, unit: float, gap: Badge) -> None:
    """Paints the gap to the best run on the floor of the room, across the well from the timer."""
    figure, colour = Figure(gap.label, gap.value), canvas.readable_colour(gap.colour)
    paint_figure(canvas, room, unit, 1.15 * unit, figure, "<", colour)


def paint_badges(
    canvas: Canvas,
    room: Box,
    align: Align,
    unit: float,
    badges: Sequence[Badge],
    captions: Sequence[Caption],
) -> None:
    """Stacks badges up from the bottom of the room. Each pops with the caption of its id."""
    ages = {caption.id: caption.age for caption in captions}
    for index, badge in enumerate(badges):
        box = Box(room.x, room.bottom - (index + 1) * BADGE * unit, room.width, 0.98 * unit)
        quads = canvas.recall(_badge, box, align, unit, badge)
        canvas.replay(_popped(canvas, quads, box, align, ages.get(badge.id, _POP_TICKS), 0.25))


def _badge(canvas: Canvas, box: Box, align: Align, unit: float, badge: Badge) -> None:
    colour, label = canvas.readable_colour(badge.colour), badge.label.upper()
    small, large = font(unit * 0.42, "ExtraBold"), font(unit * 0.7, "ExtraBold", tabular=True)
    width = min(small.width(label) + large.width(badge.value) + 0.95 * unit, box.width)
    chip = box._replace(x=box.x + (box.width - width) * "<^>".index(align) / 2, width=width)
    canvas.fill(chip, mix(canvas.theme.well, colour, 0.14), 0.92, unit * 0.3)
    canvas.outline(chip, colour, unit / 22, 0.85, unit * 0.3)
    inside = chip.inset(0.34 * unit, 0)
    used = canvas.text(inside, badge.value, large, colour, ">")
    canvas.text(inside.trim(right=used), label, small, colour)


def paint_captions(
    canvas: Canvas, room: Box, align: Align, unit: float, captions: Sequence[Caption]
) -> None:
    """Stacks captions down from the top of the room, the large ones first."""
    y = room.y + 0.1 * unit
    for caption in sorted(captions, key=lambda caption: not caption.large):
        text = caption.text.upper()
        face = font(unit * (1.15 if caption.large else 0.62), "ExtraBold")
        face = face.shrink(max(text.split(" "), key=face.width), room.width)
        for line in face.wrap(text, room.width):
            box = Box(room.x, y, room.width, face.size * 1.08)
            if box.bottom > room.bottom + 0.3 * unit:
                break
            quads = canvas.recall(_caption_line, box, align, face, line, caption.colour)
            quads = _popped(canvas, quads, box, align, caption.age, 0.4 if caption.large else 0.15)
            canvas.replay(faded(quads, _opacity(canvas, caption)))
            y = box.bottom
        y += 0.15 * unit


def _caption_line(
    canvas: Canvas, box: Box, align: Align, face: Font, line: str, colour: str
) -> None:
    if align == "^":
        plate = box.centred(face.width(line) + face.size * 0.7, box.height)
        canvas.fill(plate, canvas.theme.well, 0.6, face.size * 0.2)
    # A shadow keeps it readable on any scene of the backdrop.
    below = box._replace(y=box.y + max(face.size // 14, 1))
    canvas.text(below, line, face, canvas.theme.well, align, 0.8)
    ink = mix(canvas.readable_colour(colour), canvas.theme.text, 0.25)
    canvas.text(box, line, face, ink, align)


def paint_across(canvas: Canvas, layout: BoardLayout, captions: Sequence[Caption]) -> None:
    """Writes the newest of these captions across the playfield, a word a line."""
    for caption in captions[-1:]:
        field = layout.field
        box = Box(field.x, field.y + field.height * 0.55, field.width, 0)
        quads = canvas.recall(_across, box, layout.unit, str(caption.text), caption.colour)
        quads = _popped(canvas, quads, box, "^", caption.age, 0.45)
        canvas.replay(faded(quads, _opacity(canvas, caption)))
    canvas.end_layer()


def _across(canvas: Canvas, middle: Box, unit: float, text: str, name: str) -> None:
    words, colour = text.upper().split()[:3] or [""], canvas.theme.colour(name)
    face = font(unit * 1.95, "ExtraBold")
    face = face.shrink(max(words, key=face.width), middle.width * 0.92, least=0.3)
    band = middle.inset(0, -face.size * (len(words) + 0.7) / 2)
    glow = canvas.atlas.sprite(shapes.glow)
    if canvas.light:
        # Gold cannot be read on white.
        canvas.fill(band, canvas.theme.text, 0.92)
    canvas.picture(glow, band.inset(-unit, -1.5 * unit), colour, 0.3)
    for y in (band.y, band.bottom):
        canvas.picture(glow, Box(band.x, y, band.width, 0).inset(-unit, -0.09 * unit), colour)
    for index, word in enumerate(words):
        line = Box(band.x, band.y + (index + 0.35) * face.size, band.width, face.size)
        canvas.text(line, word, face, mix(colour, WHITE, 0.15), "^")


def paint_remaining(canvas: Canvas, layout: BoardLayout, text: str) -> None:
    if text:
        field = layout.field
        face = font(min(layout.unit * 4.6, field.width / 2.1, 400), "ExtraBold", tabular=True)
        box = field._replace(height=field.height * 0.5)
        canvas.text(box, text, face.shrink(text, box.width, 0.3), canvas.theme.frame, "^", 0.3)


def _popped(canvas: Canvas, quads: bytes, box: Box, align: Align, age: int, by: float) -> bytes:
    """Words arrive too large by that share, and settle."""
    if canvas.look.calm:
        return quads
    left = 1 - clamp((age + canvas.since_tick) / _POP_TICKS)
    x = box.x + box.width * "<^>".index(align) / 2
    return scaled(quads, 1 + by * left**3, x, box.middle)


def _opacity(canvas: Canvas, caption: Caption) -> float:
    return clamp((caption.life - caption.age - canvas.since_tick) / _FADE_TICKS)
