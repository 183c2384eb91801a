"""What a bot and a hinter have in common: an adviser for one seat of one game."""

from typing import Self

from ecs_tetris.bots.adviser import Adviser
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.situation import Situation, read_situation
from ecs_tetris.engine import World

MOST_TRIES = 4
"""How many of the adviser's best moves are tried for one that can be reached."""


class Seated:
    def __init__(self, name: str, game: World, seat: int, adviser: Adviser) -> None:
        self.name = name
        self._game, self._seat, self._adviser = game, seat, adviser
        self._grid = game.rules.derive(grids)[seat]
        self._closed = False

    def close(self) -> None:
        """Stop for good. An outside bot's process ends."""
        self._closed = True
        self._adviser.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _situation(self, player: int) -> Situation:
        return read_situation(self._game.rules, self._grid, player)
