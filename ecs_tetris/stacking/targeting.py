"""How a mod declares who attacks whom in a match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ecs_tetris.engine import Stream


@dataclass(slots=True, eq=False)
class Contender:
    """A board that is still in the round, as a targeting rule sees it."""

    seat: int
    state: Callable[[], dict[str, Any]]
    """Returns its state object, with keys such as `"board"`, `"sent"` and `"pending"`."""
    last_target: int | None = None
    """The seat that it last attacked."""
    last_attacker: int | None = None
    """The seat that last attacked it."""


@dataclass(frozen=True)
class Targeting:
    """A rule for whom a player attacks. The setting `match.targets` chooses one by its name."""

    name: str
    label: str
    choose: Callable[[Contender, Sequence[Contender], Stream], Contender]
    """Given the attacker and the others in order of seat, it returns one of the others.

    It is also asked ahead of an attack, to show the target, so the stream gives the same numbers
    until the player has attacked.
    """
