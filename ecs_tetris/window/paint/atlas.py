"""The atlas packs every picture in use into one square, so that a frame needs one texture."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVarTuple

from PIL import Image

Arguments = TypeVarTuple("Arguments")


class AtlasFullError(Exception):
    """The frame must be painted again on a fresh atlas."""


class Region(NamedTuple):
    """A region says where a picture lies in the atlas."""

    x: int
    y: int
    width: int
    height: int


class Atlas:
    def __init__(self, side: int) -> None:
        self.side = side
        self.pending: list[tuple[int, int, Image.Image]] = []
        """These pictures are not in the texture yet. Their alpha is premultiplied."""
        self._sprites: dict[Hashable, Region] = {}
        self._shelves: dict[int, tuple[int, int]] = {}
        self._used = 0

    @property
    def roomy(self) -> bool:
        return self._used < 0.75 * self.side

    def sprite(self, draw: Callable[[*Arguments], Image.Image], *arguments: *Arguments) -> Region:
        """Returns the picture that `draw` makes of the arguments, drawing it only once."""
        key = (draw, arguments)
        sprite = self._sprites.get(key)
        if sprite is None:
            sprite = self._sprites[key] = self.add(draw(*arguments))
        return sprite

    def add(self, picture: Image.Image) -> Region:
        """Gives a picture a place of its own, which may be written to again through `pending`."""
        if picture.mode == "L":
            picture = Image.merge("RGBa", [picture] * 4)
        # The clear border keeps a stretched picture from bleeding into its neighbours.
        bordered = picture.convert("RGBa").crop((-1, -1, picture.width + 1, picture.height + 1))
        shelf = self._shelf_for(*bordered.size)
        x, y = self._shelves.get(shelf, (self.side, 0))
        if x + bordered.width > self.side:
            x, y = 0, self._used
            self._used += shelf
        if y + shelf > self.side or bordered.width > self.side:
            raise AtlasFullError
        self._shelves[shelf] = (x + bordered.width, y)
        self.pending.append((x, y, bordered))
        return Region(x + 1, y + 1, picture.width, picture.height)

    def _shelf_for(self, width: int, height: int) -> int:
        """Returns the height of a shelf. Sharing a taller one wastes less than starting another."""
        least = -(-height // 8) * 8
        for shelf in range(least, 2 * least + 1, 8):
            if shelf in self._shelves and self._shelves[shelf][0] + width <= self.side:
                return shelf
        return least
