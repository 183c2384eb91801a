"""The settings of pairs, and what a link of a chain is worth."""

from collections.abc import Sequence
from typing import Annotated

from ecs_tetris import Meta, Settings
from ecs_tetris.stacking import Table, entry


class PairsSettings(Settings):
    """Pairs of blobs. A link pays 10 points a blob, times the sum of its bonuses or at least 1."""

    table = "pairs"

    group: Annotated[int, Meta(ge=2, le=12, description="Touching blobs that vanish")] = 4
    pop_ms: Annotated[int, Meta(ge=0, le=5000, description="How long they take to vanish")] = 400
    link_bonus: Annotated[Table, Meta(description="By link of the chain, from the first")] = (
        0, 8, 16, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 480, 512,
    )  # fmt: skip
    colour_bonus: Annotated[Table, Meta(description="By colours in the link, from one")] = (
        0, 3, 6, 12,
    )  # fmt: skip
    size_bonus: Annotated[Table, Meta(description="For each group, by its spare blobs")] = (
        0, 2, 3, 4, 5, 6, 7, 10,
    )  # fmt: skip
    all_clear: Annotated[
        int, Meta(ge=0, le=1_000_000, description="Points for emptying the playfield")
    ] = 840
    points_per_garbage: Annotated[
        int, Meta(ge=1, le=1_000_000, description="Points that send one garbage blob")
    ] = 70

    def points(self, link: int, groups: Sequence[tuple[str, int]]) -> int:
        """Return the worth of a link, counted from 1, whose groups have those colours and sizes."""
        bonus = entry(self.link_bonus, link - 1)
        bonus += entry(self.colour_bonus, len({colour for colour, _ in groups}) - 1)
        bonus += sum(entry(self.size_bonus, size - self.group) for _, size in groups)
        return 10 * sum(size for _, size in groups) * max(bonus, 1)
