"""Paints the game's name in squares, the stack behind the home screen, and the window's icon."""

from PIL import Image

from components import Tile
from ecs_tetris.config.themes import Theme
from ecs_tetris.window.paint import squares
from ecs_tetris.window.paint.canvas import Canvas
from ecs_tetris.window.paint.geometry import Box

_COLOURS = {
    "I": "cyan",
    "J": "blue",
    "L": "orange",
    "O": "yellow",
    "S": "green",
    "T": "purple",
    "Z": "red",
    "W": "white",
}
_NAME = (
    "WWW.WWW.WWW...III.JJJ.TTT.ZZ..LLL.SSS",
    "W...W...W......I..J....T..Z.Z..L..S..",
    "WW..W...WWW....I..JJ...T..ZZ...L..SSS",
    "W...W.....W....I..J....T..Z.Z..L....S",
    "WWW.WWW.WWW....I..JJJ..T..Z.Z.LLL.SSS",
)
_STACK = (
    "I........",
    "I........",
    "IS.......",
    "ISS......",
    "OOS......",
    "OOZZ.....",
    "J..ZZT...",
    "JJJ.TTT..",
)
_MIRRORED = str.maketrans("JLSZ", "LJZS")

ASPECT = len(_NAME[0]) / len(_NAME)


def paint_logo(canvas: Canvas, box: Box) -> None:
    side = max(int(min(box.width / len(_NAME[0]), box.height / len(_NAME))), 1)
    place = box.centred(side * len(_NAME[0]), side * len(_NAME))
    _squares(canvas, _NAME, round(place.x), round(place.y), side, 1.0)


def paint_stacks(canvas: Canvas, window: Box) -> None:
    """Paints faint pieces heaped in the two bottom corners."""
    side = max(int(min(window.width / 26, window.height / 17)), 1)
    top = int(window.bottom) - side * len(_STACK)
    mirrored = tuple(row[::-1].translate(_MIRRORED) for row in _STACK)
    _squares(canvas, _STACK, 0, top, side, 0.16)
    _squares(canvas, mirrored, int(window.right) - side * len(_STACK[0]), top, side, 0.16)


def _squares(
    canvas: Canvas, rows: tuple[str, ...], left: int, top: int, side: int, opacity: float
) -> None:
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in _COLOURS:
                tile = Tile("", opacity, colour=_COLOURS[letter])
                canvas.square(left + x * side, top + y * side, side, tile, None)


def icon(side: int, theme: Theme) -> Image.Image:
    """Draws the window's icon, a T piece in its slot."""
    picture = Image.new("RGBA", (side, side), theme.horizon)
    picture.putalpha(squares.silhouette(side, 20))
    cell = side // 4
    margin = (side - 3 * cell) // 2
    for y, row in enumerate(("TTT", "ITL", "ILL")):
        for x, letter in enumerate(row):
            if letter in _COLOURS:
                block = squares.block(cell, theme.colour(_COLOURS[letter]), "gloss", 14, "")
                picture.alpha_composite(block, (margin + x * cell, margin + y * cell))
    return picture
