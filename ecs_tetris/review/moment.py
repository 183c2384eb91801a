"""One piece of a game and the bot's opinion of it, as plain data that can be stored."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from ecs_tetris.config import RulesRecord
from ecs_tetris.stacking.text import EMPTY

Aim = Literal["attack", "score", "speed", "digging", "survival"]
Verdict = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""From the best to the worst."""


class Step(Struct, frozen=True):
    """A placement, in the cells of the board as the steps before it have left it."""

    kind: str
    cells: tuple[tuple[int, int], ...]
    spin: str = "none"


class Moment(Struct, frozen=True, kw_only=True):
    """What a player could see as a piece came in, what they did, and what was better."""

    rules: RulesRecord
    aim: Aim
    piece: int
    """It counts from 1."""
    tick: int
    """The piece locked on this tick."""
    board: tuple[str, ...]
    """Rows of text, top first."""
    queue: str
    """The piece in play, then the previews."""
    hold: str | None = None
    combo: int = 0
    """This many locks in a row have cleared."""
    back_to_back: bool = False
    pending: int = 0
    sinking: bool = False
    """Pieces fall onto the stack after every key."""
    lines_left: int = 0
    """A race ends after this many more lines. It is 0 in any other game."""
    played: tuple[Step, ...]
    """The player's placement, and then the best way on from it."""
    better: tuple[Step, ...] = ()
    """The bot's line. There is none if the verdict is `best`."""
    loss: int = 0
    """How much better that is. A mistake starts at 100."""
    verdict: Verdict = "best"
    reason: str = ""
    fault: str = ""
    """This names the kind of an inaccuracy or worse, so that those of a kind can be counted."""
    missed: str | None = None
    """`t_spin`, `perfect_clear` or `quad`, if the bot's line has one that was there to take."""

    @property
    def is_mistake(self) -> bool:
        return self.verdict in ("mistake", "blunder")


def cleared(board: Sequence[str]) -> tuple[str, ...]:
    return tuple(row for row in board if EMPTY in row)


def full_rows(board: Sequence[str]) -> list[int]:
    """Return their numbers, from 0 at the floor."""
    return [y for y, row in enumerate(reversed(board)) if EMPTY not in row]
