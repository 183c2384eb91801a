"""What Beast's systems tell each other."""

from dataclasses import dataclass

from .components import Spot


@dataclass(slots=True)
class WalkWanted:
    step: Spot


@dataclass(slots=True)
class Walked:
    pushed: int = 0
    """How many blocks went ahead of the player."""


@dataclass(slots=True)
class BeastsDue:
    """It is time for every beast to take a step."""


@dataclass(slots=True)
class Crushed:
    kind: str
    spot: Spot
    points: int


@dataclass(slots=True)
class EggCracked:
    spot: Spot


@dataclass(slots=True)
class EggHatched:
    spot: Spot


@dataclass(slots=True)
class Caught:
    """The player has been taken off the board."""

    spot: Spot


@dataclass(slots=True)
class LevelCleared:
    level: int
    ticks: int
    """How long it took."""


@dataclass(slots=True)
class BonusEarned:
    for_level: int
    for_time: int
