"""The components of the playfield: its squares, and what everyone who plays on it shares."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Playfield:
    """The well, with an index of its locked squares.

    Change the index only through `ecs_tetris.stacking`, which keeps it equal to the entities.
    """

    width: int
    height: int
    """The visible rows. `rows` and `squares` go on above them, up to the ceiling."""
    rows: list[int]
    """A bit mask a row, from the floor up: bit x is set where column x is filled."""
    squares: list[dict[int, int]]
    """For each row, the entity in each filled column."""


@dataclass(slots=True)
class FullRows:
    """The rows about to be removed. A system that runs between finding and removing may edit it."""

    rows: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Score:
    points: int = 0
    lines: int = 0
    garbage_lines: int = 0
    """The cleared rows that had garbage in them."""
    pieces: int = 0


@dataclass(slots=True)
class Level:
    number: int


@dataclass(slots=True)
class Tally:
    """Figures for the results screen."""

    clears: dict[tuple[str, int], int] = field(default_factory=dict)
    """How many clears there were of each spin and number of lines."""
    perfect_clears: int = 0
    longest_combo: int = 0
    longest_back_to_back: int = 0
    splits: list[int] = field(default_factory=list)
    """The tick of every tenth line."""
