"""How a mod advises the bots that play it."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from ecs_tetris.engine import Rules
from ecs_tetris.stacking.shape import Cells, Shape


@dataclass(frozen=True, slots=True)
class Placement:
    """A place where a bot could lock a piece."""

    player: int
    shape: Shape
    cells: Cells
    """Where its squares would be, in the order of `shape.squares`."""
    level: int
    """The bot's level, so that a judge can ask less of a weak one."""


@dataclass(frozen=True)
class BotAdvice:
    """What a bot must know to play a mod. Its functions may query the game, but not change it."""

    name: str
    _: KW_ONLY
    judge: Callable[[Rules, Placement], int] | None = None
    """The worth of a placement, in place of the bot's own opinion. Several judges add up."""
    keys: Callable[[Rules, int], Iterable[str]] | None = None
    """The actions to tap now, for that player. It is asked once a piece, as the piece appears."""
    cannot: str = ""
    """Why no bot can play the mod, if none can."""
