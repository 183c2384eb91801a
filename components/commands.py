"""What reaches a game from outside: its starting position, and the entries of its input log.

Commands are events like any other, but frozen, and stored in replays by their class's name.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

Seat = Annotated[int, Meta(ge=0, le=7)]
Duration = Annotated[int, Meta(ge=0, le=1_000_000)]
Initial = Literal["off", "hold", "tap"]
"""Which keys act on a piece as it enters: none, those that are down, or those pressed meanwhile."""


@dataclass(frozen=True, slots=True)
class Placed:
    """A piece, by the cells that it covers."""

    kind: str
    rotation: int
    cells: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Position:
    """How a game starts, where that is not as its mode would have it."""

    board: tuple[str, ...] | None = None
    """Rows of text, top first."""
    queue: str = ""
    hold: str | None = None
    piece: Placed | None = None


@dataclass(frozen=True, slots=True)
class KeyChanged:
    action: str
    down: bool
    seat: Seat = 0
    held: Duration = 0
    """For a key that went down before the game could see it: for how many ticks."""


@dataclass(frozen=True, slots=True)
class AttackArrived:
    lines: Annotated[int, Meta(ge=1, le=1000)]
    hole: Annotated[int, Meta(ge=0, le=63)] | None = None
    """The column left open; a random one if None."""


@dataclass(frozen=True, slots=True)
class Opponent:
    """Another player in the match."""

    seat: Annotated[int, Meta(ge=0, le=255)]
    name: Annotated[str, Meta(max_length=64, pattern=r"^[^\x00-\x1f\x7f-\x9f]*\Z")]
    standing: bool = True
    """They are still in the round."""


@dataclass(frozen=True, slots=True)
class OpponentsChanged:
    """Who else is in the round, and the seat that this board's next attack will hit."""

    opponents: Annotated[tuple[Opponent, ...], Meta(max_length=255)]
    target: int | None = None


@dataclass(frozen=True, slots=True)
class HandlingChanged:
    """New values for a seat's `Handling`."""

    das: Duration
    arr: Duration
    soft_drop: Duration
    drop_guard: Duration
    seat: Seat = 0
    das_cut: Duration = 0
    das_cancel: bool = False
    irs: Initial = "tap"
    ihs: Initial = "tap"
    fresh_soft_drop: bool = False
    bounce_guard: Duration = 0
