"""Garbage on its way to a playfield."""

from dataclasses import dataclass, field

from components.events import RiseWanted


@dataclass(slots=True)
class Attack:
    lines: int
    hole: int
    ready: int
    """The first tick on which it may rise."""


@dataclass(slots=True)
class Garbage:
    pending: list[Attack] = field(default_factory=list)
    """Oldest first."""
    sent: int = 0
    cancelled: int = 0
    spare_sent: int = 0
    spare_taken: int = 0
    """With `spare_sent`, the hundredths of a line that a handicap has left over."""


@dataclass(slots=True)
class Rising:
    """Rows that will rise as soon as nothing holds them up."""

    wanted: list[RiseWanted] = field(default_factory=list)
