"""How a mod asks for the practice screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ecs_tetris.engine import Rules

_RELEASED_COMMANDS = ("SquarePainted", "BoardSet", "PiecesSet", "KeysForgotten")


@dataclass(frozen=True)
class PracticeTools:
    """Gives a game undo, hints, painting and fumens, and unranks it for the reason `name`.

    Each function makes a command of the mod's own, so that every edit is in the replay.
    """

    name: str
    paint: Callable[[int, int, str], object]
    """It takes a column, a row, and a kind of square or "." for none."""
    set_board: Callable[[tuple[str, ...]], object]
    """It takes rows of text, top first."""
    set_pieces: Callable[[str, str], object]
    """It takes the queue, which starts with the piece in play, and the held piece."""
    forget_keys: Callable[[], object]
    switches: Sequence[str] = ()
    """Each of these actions flips the value of that name in the state. Undo leaves them alone."""


def practice_tools(rules: Rules) -> PracticeTools | None:
    """Return the tools of the last mod that declares any.

    A copy of the first release's practice mod declares none, and is known by its commands.
    """
    if declared := rules.declared(PracticeTools):
        return [*declared.values()][-1]
    if not all(name in rules.commands for name in _RELEASED_COMMANDS):
        return None
    paint, set_board, set_pieces, forget_keys = (rules.commands[n] for n in _RELEASED_COMMANDS)
    switches = ("gravity", "retry")
    return PracticeTools("practice", paint, set_board, set_pieces, forget_keys, switches)
