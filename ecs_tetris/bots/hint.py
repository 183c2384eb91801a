"""What to do with the piece in play: go for a perfect clear, or else do as a bot would."""

from dataclasses import dataclass, replace
from itertools import islice

from ecs_tetris.bots.advised import has_judge
from ecs_tetris.bots.adviser import Forfeit
from ecs_tetris.bots.choice import BotChoice
from ecs_tetris.bots.moves.grid import Cells
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.bots.perfect import PerfectClear
from ecs_tetris.bots.seated import MOST_TRIES, Seated
from ecs_tetris.bots.situation import Situation
from ecs_tetris.engine import World
from ecs_tetris.stacking import PieceSettings, players

WORK_A_POLL = 400
"""A hint has the frame to itself, so each poll does several ticks of a bot's work."""
SOLVING_FIRST = 800
"""The bot's hint waits for this much. A perfect clear that is found later takes its place."""
MOST_SOLVING = 50_000


@dataclass(frozen=True, slots=True)
class Hint:
    kind: str
    cells: Cells
    hold: bool
    spin: str
    keys: tuple[str, ...]
    """Actions, from where the piece is now. `soft_drop` goes to the floor; `down` is one row."""
    perfect_in: int = 0
    """How many pieces, this one included, make a perfect clear; 0 if none is known."""


class Hinter(Seated):
    """Poll it each frame while a hint is wanted. It never acts on the game, and never blocks."""

    def __init__(self, game: World, choice: BotChoice | None = None, seat: int = 0) -> None:
        choice = choice or BotChoice()
        super().__init__(choice.name, game, seat, choice.adviser(game, seat))
        self.failure: str | None = None
        """Why there will be no more hints, as a sentence for the user."""
        self._asked: Situation | None = None
        self._moves: list[Move] | None = None
        self._hint: Hint | None = None
        self._perfect = PerfectClear(self._grid, game.rules[PieceSettings].hold)
        self._shares = WORK_A_POLL // choice.skill.work
        # An outside bot was named for its own opinion, and a mod that judges has other aims.
        self._solves = not (choice.command or has_judge(game.rules))

    def poll(self) -> Hint | None:
        """Return the hint for this moment, or None if there is none yet."""
        if self._closed or self._game.over:
            return None
        self._game.enter()
        entity, player = players()[self._seat]
        if player.piece is None:
            return None
        try:
            return self._advise(self._situation(entity))
        except Forfeit as reason:
            self.failure = f"{self.name} gives no more hints: it {reason}"
            self.close()
            return None

    def _advise(self, situation: Situation) -> Hint | None:
        asked = self._asked
        if asked is None or replace(asked, spot=situation.spot) != situation:
            self._ask(situation)
        perfect = self._perfect
        busy = perfect.think(SOLVING_FIRST if self._moves is None else MOST_SOLVING)
        if perfect.moves:
            if hint := self._describe(situation, perfect.moves[0]):
                return replace(hint, perfect_in=len(perfect.moves))
            self._ask(situation)
            return None
        if self._moves is not None and asked == situation:
            return self._hint
        if self._moves is None:
            if busy or all(self._adviser.think() for _ in range(self._shares)):
                return None
            if (moves := self._adviser.moves()) is None:
                return None
            self._moves = list(islice(moves, MOST_TRIES))
        hints = (self._describe(situation, move) for move in self._moves)
        self._hint = next(filter(None, hints), None)
        if self._hint is None and self._asked != situation:
            # The player has taken the piece where none of those moves can be reached.
            self._ask(situation)
        self._asked = situation
        return self._hint

    def _ask(self, situation: Situation) -> None:
        self._asked, self._moves = situation, None
        self._adviser.observe(situation, afresh=True)
        if self._solves:
            self._perfect.observe(situation)

    def _describe(self, situation: Situation, move: Move) -> Hint | None:
        if (keys := situation.keys_for(self._grid, move)) is None:
            return None
        cells = self._grid.cells(move.cells)
        return Hint(move.kind, cells, "hold" in keys, move.spin, (*keys, "hard_drop"))
