"""Draws the picture of one square, at the exact size at which it is shown."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from ecs_tetris.config.themes import Rgb
from ecs_tetris.window.paint import fonts
from ecs_tetris.window.paint.geometry import BLACK, WHITE, contrast, mix
from ecs_tetris.window.paint.shapes import SUPERSAMPLING

_PATTERNS = {
    "I": [(0.2, 0.42), (0.8, 0.42), (0.8, 0.58), (0.2, 0.58)],
    "O": [(0.32, 0.32), (0.68, 0.32), (0.68, 0.68), (0.32, 0.68)],
    "T": [(0.5, 0.25), (0.77, 0.71), (0.23, 0.71)],
    "S": [(0.2, 0.68), (0.68, 0.2), (0.8, 0.32), (0.32, 0.8)],
    "Z": [
        *[(0.42, 0.22), (0.58, 0.22), (0.58, 0.42), (0.78, 0.42), (0.78, 0.58), (0.58, 0.58)],
        *[(0.58, 0.78), (0.42, 0.78), (0.42, 0.58), (0.22, 0.58), (0.22, 0.42), (0.42, 0.42)],
    ],
    "J": [(0.5, 0.22), (0.78, 0.5), (0.5, 0.78), (0.22, 0.5)],
    "L": [(0.27, 0.25), (0.43, 0.25), (0.43, 0.58), (0.75, 0.58), (0.75, 0.74), (0.27, 0.74)],
}


def block(side: int, colour: Rgb, finish: str, rounding: int, pattern: str) -> Image.Image:
    """Draws a shaded square. `pattern` is the name of the kind to mark it as, or empty."""
    picture = Image.new("RGB", (side, side), colour)
    light, shade = _lighting(side, finish if side >= 8 else "flat", rounding)
    picture.paste(mix(colour, WHITE, 0.9), mask=light)
    picture.paste(mix(colour, (8, 4, 32), 0.9), mask=shade)
    if pattern and pattern != "G":
        dark = contrast(colour, BLACK) > 5
        picture.paste(mix(colour, BLACK if dark else WHITE, 0.7), mask=_pattern(side, pattern))
    picture.putalpha(silhouette(side, rounding))
    return picture


def hollow(side: int, rounding: int, inside: int, extra: int = 0) -> Image.Image:
    """Draws the mask of a square's outline, `extra` pixels thicker, with some opacity inside."""
    line = (max(1, round(side / 14)) + extra) * SUPERSAMPLING
    mask = _rounded_mask(side, rounding, 0)
    mask.paste(inside, mask=_rounded_mask(side, rounding, line))
    return mask.reduce(SUPERSAMPLING)


@lru_cache(maxsize=32)
def silhouette(side: int, rounding: int) -> Image.Image:
    return _rounded_mask(side, rounding, 0).reduce(SUPERSAMPLING)


def pixel_art(side: int, colour: Rgb, rows: tuple[str, ...]) -> Image.Image:
    inks = {
        "#": colour,
        "+": mix(colour, WHITE, 0.45),
        "-": mix(colour, BLACK, 0.4),
        "o": WHITE,
        "x": BLACK,
    }
    width = max(map(len, rows))
    span = max(width, len(rows))
    art = Image.new("RGBA", (span, span))
    for y, row in enumerate(rows, start=(span - len(rows)) // 2):
        for x, mark in enumerate(row, start=(span - width) // 2):
            if mark in inks:
                art.putpixel((x, y), inks[mark])
    # Enlarging by a whole number first keeps the pixels crisp and even at any size.
    large = span * -(-2 * side // span)
    art = art.resize((large, large), Image.Resampling.NEAREST)
    return art.resize((side, side), Image.Resampling.BOX)


def _rounded_mask(side: int, rounding: int, inset: float) -> Image.Image:
    """Draws the square's shape, too large by `FINE`, with a hairline left free for the grid."""
    gap = SUPERSAMPLING * (max(1, round(side / 32)) if side >= 5 else 0)
    mask = Image.new("L", (side * SUPERSAMPLING, side * SUPERSAMPLING))
    near, far = inset, side * SUPERSAMPLING - 1 - gap - inset
    if far > near:
        radius = max(side * SUPERSAMPLING * rounding / 100 - inset * 0.7, 0)
        ImageDraw.Draw(mask).rounded_rectangle((near, near, far, far), radius, fill=255)
    return mask


@lru_cache(maxsize=32)
def _lighting(side: int, finish: str, rounding: int) -> tuple[Image.Image, Image.Image]:
    """Returns how far each pixel goes toward light, and how far toward shade."""
    span = side * SUPERSAMPLING
    light, shade = Image.new("L", (span, span)), Image.new("L", (span, span))
    if finish == "gloss":
        downward = Image.linear_gradient("L").resize((span, span))
        light = downward.point(lambda level: max(0, 120 - level) * 0.5)
        shade = downward.point(lambda level: max(0, level - 110) * 0.36)
        face = _rounded_mask(side, rounding, span * 0.17)
        light.paste(downward.point(lambda level: max(0, level - 40) * 0.3), mask=face)
        shade.paste(downward.point(lambda level: max(0, 130 - level) * 0.22), mask=face)
        whole, rim = _rounded_mask(side, rounding, 0), max(SUPERSAMPLING, span // 18)
        for layer, level, step in ((light, 135, -rim), (shade, 100, rim)):
            moved = whole.crop((0, step, span, span + step))
            layer.paste(level, mask=ImageChops.subtract(whole, moved))
    elif finish == "bevel":
        end = span - SUPERSAMPLING * max(1, round(side / 32))
        near, far = round(span * 0.16), end - round(span * 0.16)
        ImageDraw.Draw(light).polygon([(0, 0), (end, 0), (far, near), (near, near)], 140)
        ImageDraw.Draw(light).polygon([(0, 0), (near, near), (near, far), (0, end)], 60)
        ImageDraw.Draw(shade).polygon([(end, 0), (end, end), (far, far), (far, near)], 60)
        ImageDraw.Draw(shade).polygon([(0, end), (near, far), (far, far), (end, end)], 120)
    return light.reduce(SUPERSAMPLING), shade.reduce(SUPERSAMPLING)


def _pattern(side: int, kind: str) -> Image.Image:
    """Each of the seven standard kinds has a shape, and any other kind shows its own letter."""
    span = side * SUPERSAMPLING
    mask = Image.new("L", (span, span))
    if kind in _PATTERNS:
        inner = span - SUPERSAMPLING
        ImageDraw.Draw(mask).polygon([(x * inner, y * inner) for x, y in _PATTERNS[kind]], 255)
    else:
        font = fonts.font(span * 0.66, "ExtraBold")
        for run in fonts.split_runs(font, kind[0])[0]:
            letter = fonts.render_run(run.file, font.size, run.text)
            top = round(span * 0.72) - fonts.origin(font.size)[1]
            mask.paste(letter, ((span - SUPERSAMPLING - letter.width) // 2, top))
    return mask.reduce(SUPERSAMPLING)
