"""Which parts of the window differ between two frames, so that only those are drawn again."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import zip_longest
from typing import Literal, NamedTuple

from ecs_tetris.window.paint.canvas import QUAD, STRIDE

_MOST_PATCHES = 24


class Patch(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def meets(self, other: "Patch") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def join(self, other: "Patch") -> "Patch":
        return Patch(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


@lru_cache(maxsize=512)
def extent(layer: bytes) -> Patch:
    """The box around a layer that is not empty."""
    numbers, step = memoryview(layer).cast("h"), 4 * STRIDE
    far = 2 * STRIDE
    return Patch(
        min(numbers[0::step]),
        min(numbers[1::step]),
        max(numbers[far::step]),
        max(numbers[far + 1 :: step]),
    )


def damage(before: Sequence[bytes], after: Sequence[bytes]) -> list[Patch]:
    """Patches that do not overlap, and cover every pixel that may differ."""
    patches: list[Patch] = []
    pairs = zip_longest(before, after, fillvalue=b"")
    for patch in (extent(_difference(old, new)) for old, new in pairs if old != new):
        while overlapping := [other for other in patches if other.meets(patch)]:
            for other in overlapping:
                patches.remove(other)
                patch = patch.join(other)
        patches.append(patch)
    return patches if len(patches) <= _MOST_PATCHES else [reduce(Patch.join, patches)]


def _difference(before: bytes, after: bytes) -> bytes:
    """The rectangles of both layers, but for those with which both start and both end."""
    same = min(len(before), len(after))
    start = _agreeing(before[:same], after[:same], "big")
    rest = same - start
    end = _agreeing(before[len(before) - rest :], after[len(after) - rest :], "little")
    return before[start : len(before) - end] + after[start : len(after) - end]


def _agreeing(one: bytes, other: bytes, order: Literal["big", "little"]) -> int:
    """The bytes of whole rectangles that agree, from the start (big) or from the end (little)."""
    differing = (int.from_bytes(one, order) ^ int.from_bytes(other, order)).bit_length()
    return (len(one) - (differing + 7) // 8) // QUAD.size * QUAD.size
