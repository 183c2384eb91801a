"""Paints the game's name in squares, and the window's icon."""

from PIL import Image

from ecs_tetris.app.ui.scene import PICTURE_COLOURS
from ecs_tetris.config.themes import Theme
from ecs_tetris.window.paint import squares
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.forms.parts import paint_picture
from ecs_tetris.window.paint.geometry import Box

_NAME = (
    "WWW.WWW.WWW...III.JJJ.TTT.ZZ..LLL.SSS",
    "W...W...W......I..J....T..Z.Z..L..S..",
    "WW..W...WWW....I..JJ...T..ZZ...L..SSS",
    "W...W.....W....I..J....T..Z.Z..L....S",
    "WWW.WWW.WWW....I..JJJ..T..Z.Z.LLL.SSS",
)


def paint_logo(canvas: Canvas, box: Box) -> None:
    paint_picture(canvas, box, "/".join(_NAME))


def icon(side: int, theme: Theme) -> Image.Image:
    """Draws the window's icon, a T piece in its slot."""
    picture = Image.new("RGBA", (side, side), theme.horizon)
    picture.putalpha(squares.silhouette(side, 20))
    cell = side // 4
    margin = (side - 3 * cell) // 2
    for y, row in enumerate(("TTT", "ITL", "ILL")):
        for x, letter in enumerate(row):
            if letter in PICTURE_COLOURS:
                block = squares.block(cell, theme.colour(PICTURE_COLOURS[letter]), "gloss", 14, "")
                picture.alpha_composite(block, (margin + x * cell, margin + y * cell))
    return picture
