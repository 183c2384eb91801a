"""Paints the scenes of the backdrop, in a theme's colours, at any second of their slow motion."""

from collections.abc import Callable
from math import sin
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from ecs_tetris.config.themes import Rgb
from ecs_tetris.window.paint import shapes, squares
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.geometry import WHITE, Box, mix

_PIECES = ("0,0 1,0 2,0 1,1", "0,0 1,0 1,1 2,1", "0,0 0,1 0,2 1,2", "0,0 1,0 0,1 1,1")


def paint_sky(canvas: Canvas, window: Box, tint: Rgb, scene: str) -> None:
    """Paints the part of a scene that never moves."""
    theme, height = canvas.theme, window.height
    glow = mix(theme.horizon, tint, {"peaks": 0.48, "horizon": 0.36}.get(scene, 0.14))
    if canvas.light:
        glow = mix(theme.background, tint, 0.12)
    # The ground hides the lower sky, so the brightest part lies just behind the skyline.
    sky = window._replace(height=round(height * (1 if scene == "drift" else 0.64)))
    canvas.gradient(sky, theme.background, glow)
    canvas.fill(window.trim(top=sky.height), glow)
    if scene != "drift" and not canvas.light:
        chance, star = Random(7).random, canvas.atlas.sprite(shapes.glow)
        for opacity, size, count in ((0.45, 0.0028, 50), (0.9, 0.004, 16)):
            spots = [
                (int(chance() * window.width), int(chance() ** 1.5 * height * 0.6), radius)
                for radius in [max(round(size * height), 2)] * count
            ]
            canvas.particles([star], spots, theme.text, opacity)


def _ink(canvas: Canvas) -> float:
    """A light theme takes less of a tint, so that its dark text can be read on it."""
    return 0.6 if canvas.light else 1.0


def _peaks(canvas: Canvas, window: Box, tint: Rgb, seconds: float) -> None:
    height = window.height
    moon = Box(window.width * 0.91, height * 0.2, 0, 0).inset(-height * 0.045)
    canvas.picture(canvas.atlas.sprite(shapes.glow), moon.inset(-height * 0.22), tint, 0.3)
    pale = mix(tint, WHITE, 0.98 if canvas.light else 0.5)
    canvas.picture(canvas.atlas.sprite(_moon), moon, pale, 1 if canvas.light else 0.7)
    for depth in range(3):
        _range(canvas, window, tint, seconds, depth)


def _range(canvas: Canvas, window: Box, tint: Rgb, seconds: float, depth: int) -> None:
    """Paints the far (0), middle (1) or near (2) mountains, with mist at their feet."""
    theme, height = canvas.theme, window.height
    if canvas.light:
        crest = mix(theme.horizon, tint, 0.26 - 0.03 * depth)
        mist = mix(theme.background, tint, 0.08)
    else:
        crest = mix(mix(theme.horizon, tint, 0.16), theme.well, (0.22, 0.58, 0.88)[depth])
        mist = mix(crest, tint, (0.24, 0.15, 0.03)[depth])
    width = max(window.width, height * 1.7) * (1.08 + 0.17 * depth)
    sway = sin(seconds / 14 + depth) * height * 0.02 * (depth + 1)
    top = round(height * (0.44 + 0.15 * depth))
    band = Box(window.centre - width / 2 + sway, top, width, round(height * 0.2))
    ridge = canvas.atlas.sprite(_ridge)
    # Its last rows are left out, or the clear border would show as a seam.
    ridge = ridge._replace(height=ridge.height - 2)
    if depth == 1:
        ridge = ridge._replace(x=ridge.x + ridge.width, width=-ridge.width)
    foot = mix(crest, mist, 0.5)
    canvas.picture(ridge, band, crest, bottom=foot)
    below = Box(0, band.bottom, window.width, height * 0.16 + 2)
    canvas.gradient(below, foot, mist)


def _aurora(canvas: Canvas, window: Box, tint: Rgb, seconds: float) -> None:
    width, height = max(window.width, window.height * 1.7), window.height
    second = mix(tint, canvas.theme.colour("purple"), 0.75)
    for index, colour in enumerate((second, tint, mix(tint, canvas.theme.accent, 0.6))):
        sway = sin(seconds / 9 + 2 * index) * width * 0.07
        box = Box(sway - width * 0.1, height * (0.13 * index - 0.08), width * 1.2, height * 0.5)
        opacity = (0.34 + 0.08 * sin(seconds / 3 + 2 * index)) * _ink(canvas)
        canvas.picture(canvas.atlas.sprite(_curtain, index), box, colour, opacity)
    for depth in (1, 2):
        _range(canvas, window, mix(tint, canvas.theme.horizon, 0.4), seconds, depth)


def _horizon(canvas: Canvas, window: Box, tint: Rgb, seconds: float) -> None:
    theme, height, ink = canvas.theme, window.height, _ink(canvas)
    ground = window.trim(top=round(height * 0.62))
    sun = Box(window.width * 0.87, ground.y - height * 0.12, 0, 0).inset(-height * 0.17)
    glow = canvas.atlas.sprite(shapes.glow)
    canvas.picture(glow, sun.inset(-height * 0.25), tint, 0.4 * ink)
    warm = mix(tint, theme.colour("yellow"), 0.7)
    canvas.picture(canvas.atlas.sprite(_sun), sun, warm, 0.7 * ink, bottom=tint)
    canvas.gradient(ground, mix(theme.background, tint, 0.2 * ink), theme.background)
    rails = ground.centred(max(window.width, height * 1.8), ground.height)
    canvas.picture(canvas.atlas.sprite(_rails), rails, tint, 0.3)
    for index in range(10):
        near = (index + seconds / 4 % 1) / 10
        line = Box(0, ground.y + ground.height * near**2.4, window.width, max(height // 540, 1))
        canvas.fill(line, tint, 0.06 + 0.22 * near)
    haze = Box(0, ground.y, window.width, 0).inset(-window.width * 0.4, -height * 0.035)
    canvas.picture(glow, haze, tint, 0.45 * ink)


def _drift(canvas: Canvas, window: Box, tint: Rgb, seconds: float) -> None:
    height, chance = window.height, Random(5).random
    for x, y in ((0.05, 0.85), (0.95, 0.15)):
        spot = Box(window.width * x, height * y, 0, 0).inset(-height * 0.6)
        canvas.picture(canvas.atlas.sprite(shapes.glow), spot, tint, 0.26 * _ink(canvas))
    square = [canvas.atlas.sprite(squares.hollow, 64, 18, 130)]
    for index in range(16):
        near = chance()
        radius = max(round(height * (0.01 + 0.028 * near**2)), 1)
        x = int(window.width * (index + chance() - 0.8) / 15.4)
        y = int(((index * 0.382 - seconds * (0.003 + 0.008 * near)) % 1 * 1.3 - 0.22) * height)
        cells = (map(int, cell.split(",")) for cell in _PIECES[index % 4].split())
        spots = [(x + 2 * radius * across, y + 2 * radius * up, radius) for across, up in cells]
        canvas.particles(square, spots, tint, 0.24 - 0.1 * near)


def _ridge() -> Image.Image:
    """Draws a skyline by halving each slope again and again, and nudging its middle."""
    chance, heights, roughness = Random(11).uniform, [0.45, 0.1, 0.7, 0.4, 0.75, 0.2, 0.55], 0.24
    for _ in range(5):
        for index in range(len(heights) - 1, 0, -1):
            middle = (heights[index - 1] + heights[index]) / 2
            heights.insert(index, middle + chance(-roughness, roughness))
        roughness *= 0.5
    width, height = 3072, 384
    low, span = min(heights), max(heights) - min(heights)
    line = [
        (index * width / (len(heights) - 1), (0.02 + 0.9 * (y - low) / span) * height)
        for index, y in enumerate(heights)
    ]
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).polygon([*line, (width, height), (0, height)], 255)
    return mask.reduce(2)


def _curtain(seed: int) -> Image.Image:
    """Draws rays of light that stand on a wavy hem, and fade upward."""
    chance, mask = Random(seed).uniform, Image.new("L", (384, 160))
    ray = Image.linear_gradient("L").point(lambda level: level**2.2 / 255**1.2).resize((1, 90))
    brightness = 0.7
    for x in range(mask.width):
        hem = 120 + 22 * sin(x / 41 + seed * 2.3) + 9 * sin(x / 17 + seed)
        brightness = min(max(brightness + chance(-0.16, 0.16), 0.35), 1)
        mask.paste(round(255 * brightness), (x, round(hem) - ray.height), ray)
    return mask.filter(ImageFilter.GaussianBlur(1.6))


def _moon() -> Image.Image:
    disc = shapes.disc(128)
    return ImageChops.subtract(disc, disc.crop((30, 16, 158, 144)).point(lambda level: level * 0.9))


def _sun() -> Image.Image:
    side = 320
    stripes = Image.new("L", (side, side), 255)
    for index in range(6):
        top = 130 + 24 * index
        stripes.paste(0, (0, top, side, top + 3 + 2 * index))
    disc = Image.new("L", (2 * side, 2 * side))
    ImageDraw.Draw(disc).ellipse((0, 0, 2 * side - 1, 2 * side - 1), 255)
    return ImageChops.multiply(disc.reduce(2), stripes)


def _rails() -> Image.Image:
    width, height = 1920, 400
    mask = Image.new("L", (width, height))
    for step in range(-24, 25):
        ends = (width / 2 + step * 40, 0, width / 2 + step * 230, height)
        ImageDraw.Draw(mask).line(ends, 255, 2)
    return mask.reduce(2)


SCENES: dict[str, Callable[[Canvas, Box, Rgb, float], None]] = {
    "peaks": _peaks,
    "aurora": _aurora,
    "horizon": _horizon,
    "drift": _drift,
}
