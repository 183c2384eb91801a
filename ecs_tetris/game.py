"""A game of a named mode, with no display."""

import json
import secrets
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from components import Placed, Position
from ecs_tetris.config import DEFAULT_MODE, ModChoice, Request, load
from ecs_tetris.engine import Rules, UserError, World
from ecs_tetris.mods import is_path


class Game(World):
    """One board. It reads no user configuration, and none of the user's mods or modes by name.

    `mode` is a name, the path of a TOML file, or the `rules` of another game. `mods` are names,
    paths or `Mod` objects. `board` is rows of text, top first.
    """

    def __init__(
        self,
        mode: str | Path | Rules = DEFAULT_MODE,
        *,
        seed: int | None = None,
        mods: Sequence[ModChoice] = (),
        settings: Mapping[str, object] | None = None,
        board: str | Sequence[str] | None = None,
        queue: str = "",
        hold: str | None = None,
        piece: Placed | None = None,
    ) -> None:
        if not isinstance(mode, Rules):
            mode = rules_for(mode, [mods] if isinstance(mods, str) else mods, settings or {})
        elif mods or settings:
            raise UserError("rules are already resolved; give mods and settings with a mode's name")
        position = Position(None if board is None else board_rows(board), queue, hold, piece)
        seats = mode.value("playfield.seats", 1)
        super().__init__(mode, new_seed() if seed is None else seed, position, seats)


def start(rules: Rules, seed: int, position: Position) -> Game:
    """The game that a replay or a peer describes."""
    board, queue, hold, piece = position.board, position.queue, position.hold, position.piece
    return Game(rules, seed=seed, board=board, queue=queue, hold=hold, piece=piece)


def new_seed() -> int:
    return secrets.randbelow(1_000_000_000)


def board_rows(board: str | Sequence[str]) -> tuple[str, ...]:
    """Rows from a list, or from text split by `/` or white space."""
    return tuple(board.replace("/", " ").split() if isinstance(board, str) else board)


def rules_for(mode: str | Path, mods: Sequence[ModChoice], settings: Mapping[str, object]) -> Rules:
    """Resolved once for all games of the same names. A file may change, so it is read each time."""
    names = [name for name in (mode, *mods) if isinstance(name, str) and not is_path(name)]
    if len(names) == len(mods) + 1 and not names[0].lower().endswith(".toml"):
        return _remembered(tuple(names), json.dumps(dict(settings), default=repr))
    return _resolve(Request(mode, tuple(mods), settings, user=False))


@lru_cache(maxsize=64)
def _remembered(names: tuple[str, ...], settings: str) -> Rules:
    return _resolve(Request(names[0], names[1:], json.loads(settings), user=False))


def _resolve(request: Request) -> Rules:
    config = load(request)
    if config.problems:
        raise UserError("\n".join(map(str, config.problems)))
    return config.rules
