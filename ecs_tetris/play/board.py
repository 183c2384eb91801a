"""A board as a session shows it, in plain data."""

from dataclasses import dataclass
from typing import NamedTuple

from components import View


class Hint(NamedTuple):
    """Keys and what they do, such as `("Space", "drop")`."""

    keys: str
    label: str
    partner: str = ""
    """The right player's keys for the same, where two share a board."""


@dataclass(frozen=True, slots=True)
class Board:
    """One playfield with what surrounds it."""

    view: View
    name: str = ""
    """Whose it is, or which mode."""
    detail: str = ""
    """One short line that goes with the name: wins, handicap, ping."""
    banner: str = ""
    """Large words over the playfield: the countdown, "YOU WIN"."""
    covered: bool = False
    """Squares and pieces are hidden, as in a pause."""
    out: bool = False
    """Knocked out or gone: drawn faded."""
    small: bool = False
    """Somebody else's, among several: only the playfield, meters, name and banner."""
    legend: tuple[Hint, ...] = ()
