"""Draws the picture of one square, at the exact size at which it is shown."""

import io
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageOps

from ecs_tetris.config.skins import SKIN_COLOURS
from ecs_tetris.config.themes import Rgb, mix
from ecs_tetris.window.paint import fonts, sprites
from ecs_tetris.window.paint.geometry import BLACK, WHITE, contrast
from ecs_tetris.window.paint.shapes import SUPERSAMPLING

_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
NEIGHBOURS = (
    *((_LEFT, -1, 0), (_RIGHT, 1, 0), (_UP, 0, 1), (_DOWN, 0, -1)),
    *((16, -1, 1), (32, 1, 1), (64, -1, -1), (128, 1, -1)),
)
"""Each neighbour of a square has a bit, and lies that far across and up."""
CONNECTED = 256
"""This bit marks a square as one of the connected style, even if it has no neighbour."""
_CORNERS = {16: _LEFT | _UP, 32: _RIGHT | _UP, 64: _LEFT | _DOWN, 128: _RIGHT | _DOWN}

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


@cache
def essential(links: int) -> int:
    """Drops each diagonal link that lacks the two beside it, since it changes no picture."""
    return links & ~sum(bit for bit, sides in _CORNERS.items() if links & sides != sides)


def block(
    side: int, colour: Rgb, finish: str, rounding: int, pattern: str, links: int = 0
) -> Image.Image:
    """Draws a shaded square. `pattern` is the name of the kind to mark it as, or empty."""
    picture = Image.new("RGB", (side, side), colour)
    light, shade = _lighting(side, finish if side >= 8 else "flat", rounding, links)
    picture.paste(mix(colour, WHITE, 0.9), mask=light)
    picture.paste(mix(colour, (8, 4, 32), 0.9), mask=shade)
    _mark(picture, colour, pattern)
    picture.putalpha(silhouette(side, rounding, links))
    return picture


def skinned(side: int, skin: bytes, name: str, colour: Rgb, pattern: str) -> Image.Image:
    """Cuts the square of a palette colour from a skin. For any other, it tints the last one."""
    strip = _opened(skin)
    span, own = strip.height, name in SKIN_COLOURS and strip.width > strip.height
    left = SKIN_COLOURS.index(name) * span if own else strip.width - span
    picture = sprites.resized(strip.crop((left, 0, left + span, span)), side, side)
    if not own:
        alpha = picture.getchannel("A")
        picture = ImageOps.colorize(picture.convert("L"), BLACK, WHITE, colour)
        picture.putalpha(alpha)
    _mark(picture, colour, pattern)
    return picture


@lru_cache(maxsize=1)
def _opened(skin: bytes) -> Image.Image:
    return Image.open(io.BytesIO(skin), formats=["PNG"]).convert("RGBA")


def _mark(picture: Image.Image, colour: Rgb, pattern: str) -> None:
    if pattern and pattern != "G":
        ink = mix(colour, BLACK if contrast(colour, BLACK) > 5 else WHITE, 0.7)
        picture.paste(ink, mask=_pattern(picture.width, pattern))


def hollow(side: int, rounding: int, inside: int, extra: int = 0, links: int = 0) -> Image.Image:
    """Draws the mask of a square's outline, `extra` pixels thicker, with some opacity inside."""
    line = (max(1, round(side / 14)) + extra) * SUPERSAMPLING
    mask = _rounded_mask(side, rounding, 0, links)
    mask.paste(inside, mask=_rounded_mask(side, rounding, line, links))
    return mask.reduce(SUPERSAMPLING)


@lru_cache(maxsize=128)
def silhouette(side: int, rounding: int, links: int = 0) -> Image.Image:
    return _rounded_mask(side, rounding, 0, links).reduce(SUPERSAMPLING)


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


def _rounded_mask(side: int, rounding: int, inset: float, links: int = 0) -> Image.Image:
    """Draws the square's shape, supersampled, with a hairline left free for the grid.

    It runs over the edge toward each neighbour that it is joined to.
    """
    span = side * SUPERSAMPLING
    gap = SUPERSAMPLING * (max(1, round(side / 32)) if side >= 5 else 0)
    mask = Image.new("L", (span, span))
    near, far = inset, span - 1 - gap - inset
    if far > near:
        draw, radius = ImageDraw.Draw(mask), max(span * rounding / 100 - inset * 0.7, 0)
        blocks = (sides for bit, sides in _CORNERS.items() if links & bit)
        for sides in {links & (_LEFT | _RIGHT), links & (_UP | _DOWN), *blocks}:
            left, top = (-span if sides & bit else near for bit in (_LEFT, _UP))
            right, bottom = (2 * span if sides & bit else far for bit in (_RIGHT, _DOWN))
            draw.rounded_rectangle((left, top, right, bottom), radius, fill=255)
    return mask


def _joined_lighting(
    side: int, finish: str, rounding: int, links: int
) -> tuple[Image.Image, Image.Image]:
    """Lights the rim of the whole piece, and leaves a faint face by which to count its squares."""
    span = side * SUPERSAMPLING
    light, shade = Image.new("L", (span, span)), Image.new("L", (span, span))
    if finish != "flat":
        shade.paste(80, (0, 0, span, span))
        for inset, lit in ((0.05, 70), (0.11, 0)):
            inside = _rounded_mask(side, rounding, span * inset, links)
            shade.paste(0, mask=inside)
            light.paste(lit, mask=inside)
    light.paste(34, mask=_rounded_mask(side, rounding, span * 0.27))
    return light.reduce(SUPERSAMPLING), shade.reduce(SUPERSAMPLING)


@lru_cache(maxsize=128)
def _lighting(side: int, finish: str, rounding: int, links: int) -> tuple[Image.Image, Image.Image]:
    """Returns how far each pixel goes toward light, and how far toward shade."""
    if links:
        return _joined_lighting(side, finish, rounding, links)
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
