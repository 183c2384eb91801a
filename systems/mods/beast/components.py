"""Beast's components. A thing on the board is a `Square`, a `Cell` and some of these."""

from dataclasses import dataclass, field

Spot = tuple[int, int]
"""A cell or a step, as x to the right and y up."""


@dataclass(slots=True)
class Arena:
    """The board, with an index of what is on it. Only `arena.py` changes the index."""

    width: int = 0
    height: int = 0
    things: dict[Spot, int] = field(default_factory=dict)


@dataclass(slots=True)
class Round:
    """The play of one level."""

    began: int
    cleared: int | None = None
    """The tick on which the last beast or egg was crushed."""


@dataclass(slots=True)
class Record:
    """Figures for the results screen."""

    crushed: dict[str, int] = field(default_factory=dict)
    """How many of each kind."""
    cleared: list[int] = field(default_factory=list)
    """The tick on which each level was cleared."""
    under_par: int = 0


@dataclass(slots=True)
class Hero:
    """The player. This entity lasts from level to level."""

    lives: int
    arrived: int = 0
    """The tick on which the player was last put on the board."""


@dataclass(slots=True)
class Stride:
    """The directions that the player holds."""

    held: list[str] = field(default_factory=list)
    """Oldest first."""
    due: int = 0
    """The tick of the next repeat."""


@dataclass(slots=True)
class Block:
    """Things are crushed against it. Unless it is static, it can be pushed."""

    static: bool = False


@dataclass(slots=True)
class Foe:
    """It must be crushed to clear the level."""

    points: int
    tough: bool = False
    """Only a static block will do behind it."""


@dataclass(slots=True)
class Deadly:
    """Walking into it costs a life."""


@dataclass(slots=True)
class Stalker:
    """It heads straight for the player."""


@dataclass(slots=True)
class Tracker:
    """It finds the shortest way to the player."""


@dataclass(slots=True)
class Shover:
    """It heads straight for the player, and pushes blocks."""


@dataclass(slots=True)
class Egg:
    hatches: int
    """The tick on which it will."""
    cracked: bool = False
