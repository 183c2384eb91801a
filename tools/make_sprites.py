"""Draws the sprites of the items mod: `python -m tools.make_sprites`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageColor
from PIL.ImageDraw import ImageDraw

SIZE = 96
UNIT = 24
"""A drawing is 16 units a side. It is drawn large and then shrunk, which smooths its edges."""
PLATE = "#141a2b"


class Pen:
    """Draws in units, in one colour."""

    def __init__(self, image: Image.Image, colour: str) -> None:
        self._draw, self._colour = ImageDraw(image), colour

    def box(self, *corners: float, radius: float = 0.5, colour: str = "") -> None:
        scaled = [each * UNIT for each in corners]
        self._draw.rounded_rectangle(scaled, radius * UNIT, colour or self._colour)

    def line(self, *points: float, width: float = 1.7, colour: str = "") -> None:
        scaled = [each * UNIT for each in points]
        self._draw.line(scaled, colour or self._colour, round(width * UNIT), "curve")
        for x, y in (points[:2], points[-2:]):
            half = width / 2
            self.box(x - half, y - half, x + half, y + half, radius=half, colour=colour)

    def shape(self, *points: float) -> None:
        self._draw.polygon([each * UNIT for each in points], self._colour)


def quake(pen: Pen) -> None:
    pen.line(3, 8, 4.8, 8, 6.4, 4, 9.2, 12, 11, 8, 13, 8)


def rubble(pen: Pen) -> None:
    for x, y in ((3.2, 8.6), (8.6, 8.6), (5.9, 3.2)):
        pen.box(x, y, x + 4.2, y + 4.2, radius=0.9)


def junk(pen: Pen) -> None:
    pen.shape(8, 2.6, 12.6, 7.4, 3.4, 7.4)
    for y in (8.4, 11.2):
        pen.box(3.4, y, 12.6, y + 1.9)


def rush(pen: Pen) -> None:
    pen.shape(10.2, 2.2, 3.8, 9.2, 7.4, 9.2, 5.8, 13.8, 12.2, 6.8, 8.6, 6.8)


def sweep(pen: Pen) -> None:
    pen.line(8, 3.2, 8, 7.5, width=1.5)
    pen.shape(5.2, 7.2, 10.8, 7.2, 12.6, 13, 3.4, 13)
    for x in (-1.5, 1.5):
        pen.line(8 + x * 0.75, 10.2, 8 + x, 13, width=0.7, colour=PLATE)


def landslide(pen: Pen) -> None:
    for y in (3.6, 7):
        pen.line(4.6, y, 8, y + 2.8, 11.4, y, width=1.6)
    pen.box(3.4, 11.6, 12.6, 13.1)


def mirror(pen: Pen) -> None:
    pen.shape(8, 2.6, 12.6, 4.2, 12.4, 8.6, 10.8, 11.6, 8, 13.6, 5.2, 11.6, 3.6, 8.6, 3.4, 4.2)
    pen.line(6, 8.2, 9, 5.2, width=0.9, colour=PLATE)
    pen.line(7.4, 10, 10.2, 7.2, width=0.9, colour=PLATE)


HARMFUL = {quake: "#ffa042", rubble: "#ffdc4a", junk: "#ff5d66", rush: "#cd86ff"}
HELPFUL = {sweep: "#62e07c", landslide: "#6ea2ff", mirror: "#58e2f0"}


def sprite(symbol: Callable[[Pen], None], colour: str, *, helpful: bool) -> Image.Image:
    """A helpful item is round and a harmful one square, so colour is not needed to tell them."""
    image = Image.new("RGBA", (16 * UNIT, 16 * UNIT), (*ImageColor.getrgb(colour)[:3], 0))
    pen, radius = Pen(image, colour), 6.5 if helpful else 1.6
    pen.box(0.2, 0.2, 15.8, 15.8, radius=radius)
    pen.box(1.2, 1.2, 14.8, 14.8, radius=radius - 1, colour=PLATE)
    symbol(pen)
    return image.resize((SIZE, SIZE), Image.Resampling.LANCZOS)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.make_sprites", description=__doc__)
    shipped = Path(__file__).parents[1] / "systems" / "mods" / "items" / "sprites"
    parser.add_argument("folder", nargs="?", type=Path, default=shipped)
    folder = parser.parse_args().folder
    for symbol, colour in (HARMFUL | HELPFUL).items():
        image = sprite(symbol, colour, helpful=symbol in HELPFUL)
        image.save(folder / f"{symbol.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
