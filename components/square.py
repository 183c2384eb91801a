"""The components of a square. Mods may add their own, which stay with it when it locks."""

from dataclasses import dataclass

GARBAGE = "G"
"""The kind of a garbage square."""


@dataclass(slots=True)
class Square:
    kind: str
    """Its character in a board written as text: the name of a `SquareKind`."""


@dataclass(slots=True)
class Cell:
    """Where a locked square is. Until it locks, its piece says where."""

    x: int
    y: int
