"""The components and events of pairs."""

from dataclasses import dataclass
from math import isqrt

from .stack import Group

DELAY = "pairs"
"""The word in `Turn.delays` that makes the next pair wait for a chain."""


@dataclass(slots=True)
class Chain:
    """On a player, from a lock or a fall of garbage until every blob is still."""

    links: int = 0
    until: int = 0
    """The tick on which the blobs that are now falling or popping will be done."""


@dataclass(slots=True)
class ChainTally:
    """On the playfield."""

    longest: int = 0
    blobs: int = 0
    all_clears: int = 0
    spare_points: int = 0
    """Points that were too few for a garbage blob. They count toward the next."""


@dataclass(slots=True)
class Dropped:
    """On a blob: its latest fall. The blob is in its new cell from the start."""

    rows: int
    since: int

    @property
    def ticks(self) -> int:
        """Return how long the fall lasts: four times as far takes twice as long."""
        return isqrt(40 * self.rows)


@dataclass(slots=True)
class Popping:
    """On a blob that is about to vanish."""

    since: int
    until: int


@dataclass(slots=True)
class GroupsPopped:
    """One link of a chain has begun to pop."""

    player: int
    link: int
    groups: tuple[Group, ...]
    garbage: int = 0
    """How many garbage blobs go with them."""
    all_clear: bool = False


@dataclass(slots=True)
class BlobsVanished:
    blobs: tuple[tuple[int, int, str], ...]
    """The column, row and kind of each."""
