"""Measures boxes and contrast. Positions are pixels, with y down from the top left."""

from math import floor
from typing import NamedTuple

from ecs_tetris.config.themes import Rgb

WHITE: Rgb = (255, 255, 255)
BLACK: Rgb = (0, 0, 0)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> float:
        return self.x + self.width / 2

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    @property
    def edges(self) -> tuple[int, int, int, int]:
        """Returns the left, top, right and bottom in whole pixels."""
        x, y, width, height = self
        # Not round(), whose halves go to the even side and would change a picture's size.
        return floor(x + 0.5), floor(y + 0.5), floor(x + width + 0.5), floor(y + height + 0.5)

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)

    def trim(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.x + left, self.y + top, max(width, 0), max(height, 0))

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.centre - width / 2, self.middle - height / 2, width, height)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(high, max(low, value))


def contrast(one: Rgb, other: Rgb) -> float:
    """Returns about WCAG's contrast ratio: from 1 for equal lightness to 21 for black on white."""
    dark, light = sorted(
        0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2
        for red, green, blue in (one, other)
    )
    return float((light + 0.05) / (dark + 0.05))
