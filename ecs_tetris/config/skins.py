"""A skin is a PNG that holds a row of squares, one for each colour of piece."""

import io
from functools import lru_cache
from pathlib import Path

from ecs_tetris.engine import UserError

SKIN_COLOURS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey")
"""A skin's squares come in this order. A skin of one square is tinted with each colour."""
_LARGEST_SQUARE = 512
_MAX_BYTES = 4 << 20


def read_skin(path: Path) -> bytes:
    """Return the content of a skin that can be drawn. Raises UserError for any other file."""
    try:
        if not path.is_file():
            raise UserError(f"{path}: there is no such skin; put the PNG in your themes folder")
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise UserError(f"{path}: the skin cannot be read ({error}); check the file") from error
    if fault := _fault(data):
        raise UserError(f"{path}: {fault}")
    return data


@lru_cache(maxsize=1)
def _fault(data: bytes) -> str:
    # Pillow is slow to import, and most starts need no skin.
    from PIL import Image

    smaller = f"the skin is too large; keep to {_LARGEST_SQUARE} pixels a square, and 4 MB"
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as picture:
            width, height = picture.size
            if height > _LARGEST_SQUARE or len(data) > _MAX_BYTES:
                return smaller
            if width not in (height, height * len(SKIN_COLOURS)):
                return f"the skin is {width} × {height}; make it one square, or a row of eight"
            picture.convert("RGBA")
    except Image.DecompressionBombError:
        return smaller
    except (OSError, ValueError, SyntaxError):
        return "the skin is not a PNG, or is damaged; save it again as a PNG"
    return ""
