"""A bot in its seat: it looks at the game, chooses a placement, and presses the keys."""

from collections.abc import Iterable
from itertools import islice

import esper

from components import LockTimer, Piece, Player, Playfield, Speed
from ecs_tetris.bots.advised import press_advised_keys
from ecs_tetris.bots.adviser import Adviser, Forfeit
from ecs_tetris.bots.choice import BotChoice
from ecs_tetris.bots.moves.pilot import Pilot, coming_fall, is_resting
from ecs_tetris.bots.moves.route import Course, Move
from ecs_tetris.bots.moves.sinking import SinkingCourse
from ecs_tetris.bots.seated import MOST_TRIES, Seated
from ecs_tetris.bots.situation import Situation, form_for, partner_cells
from ecs_tetris.bots.strong.adviser import Strong
from ecs_tetris.engine import World
from ecs_tetris.stacking import players

STAGGER = 3
"""Ticks between the first pieces of two bots in a match, so that they do not choose together."""
SECOND_THOUGHTS = 4
"""Ticks of thought after the board has changed under a piece."""
REACTION = 3
"""The ticks that it may take to hold, turn and shift."""
COURTESY = 45
"""For this many ticks after a partner has steered, the place below their piece is theirs."""
GOOD_MOVES = 4
"""A bot takes its partner's place only if all of this many best moves need it."""


def make_bot(
    choice: BotChoice, game: World, seat: int = 0, *, number: int = 0, own_handling: bool = True
) -> "Bot":
    """Make a bot for one game. Give each bot of a match its own `number`.

    Without `own_handling` it plays with the game's, as it must where a match locks that.
    """
    adviser = choice.adviser(game, seat, number)
    pace, thought = choice.skill.pace, choice.skill.thought
    delay = number * STAGGER % pace
    return Bot(
        choice.name, game, seat, adviser, pace, delay, own_handling=own_handling, thought=thought
    )


class Bot(Seated):
    """Call `act` once before each tick, and `close` at the end."""

    def __init__(
        self,
        name: str,
        game: World,
        seat: int,
        adviser: Adviser,
        pace: int,
        delay: int = 0,
        *,
        own_handling: bool = True,
        thought: int = 0,
    ) -> None:
        super().__init__(name, game, seat, adviser)
        self.forfeit: str | None = None
        """Why it has stopped playing, as a sentence for the user."""
        self._pace, self._thought = pace, thought or pace // 2
        self._pilot = Pilot(game, seat, own_handling)
        self._delay = delay
        self._tick: int | None = None
        self._piece: int | None = None
        self._rows: list[int] = []
        self._board = 0
        self._move: Move | None = None
        self._course: Course | None = None
        self._holding = self._sinking = False
        self._choose_at = self._due = self._tries = 0
        self._partner_columns = self._partner_steered_at = 0

    def act(self, *, wait: bool = False) -> None:
        """Send the keys for the next tick. Only with `wait` does an outside bot hold it up."""
        game = self._game
        if self._closed or game.over or game.tick == self._tick:
            return
        if self._tick is None or game.tick < self._tick:
            self._piece, self._holding = None, False
        self._tick = game.tick
        game.enter()
        try:
            self._act(*players()[self._seat], wait)
        except Forfeit as reason:
            self.forfeit = f"{self.name} forfeits: it {reason}"
            self._pilot.let_go()
            self.close()

    def ponder(self) -> bool:
        """Use a moment between ticks, so that they have less to do. False if there is no need."""
        return isinstance(self._adviser, Strong) and self._adviser.ponder()

    def _act(self, entity: int, player: Player, wait: bool) -> None:
        if player.piece is None:
            self._pilot.let_go()
            self._adviser.think()
            return
        now, piece = self._game.tick, esper.component_for_entity(player.piece, Piece)
        rows = esper.component_for_entity(player.playfield, Playfield).rows
        swapped, self._holding = self._holding, False
        if player.piece != self._piece and not swapped:
            self._due = now + self._delay + self._pace - 1
            self._choose_at = now + self._delay + self._thought
            self._delay = self._tries = 0
            press_advised_keys(self._game, self._seat, entity)
            self._reconsider(entity, rows)
        elif rows != self._rows or (self._move and self._move.kind != piece.kind):
            self._choose_at = max(self._choose_at, now + SECOND_THOUGHTS)
            self._reconsider(entity, rows)
        self._piece = player.piece

        partner = self._watch_partner(player) if self._game.seats > 1 else 0
        if self._move is None and (now >= self._choose_at or self._must_hurry(entity, piece)):
            self._choose(entity, partner, wait)
        else:
            self._adviser.think()
        if self._move and not self._holding:
            course, form = self._course, form_for(self._grid, self._move)
            if not course or course.form is not form or course.partner != partner:
                kind = SinkingCourse if self._sinking else Course
                course = self._course = kind(self._grid, form, self._board, partner)
            spot = self._grid.spot(piece)
            if not self._pilot.steer(course, spot, self._move, entity, player.piece, self._due):
                self._try_again(entity, partner)

    def _watch_partner(self, player: Player) -> int:
        """Return the cells of a partner's piece, and note when it changes its columns."""
        cells = partner_cells(self._grid, player)
        if (columns := self._grid.shadow(cells) & self._grid.areas[1]) != self._partner_columns:
            self._partner_columns, self._partner_steered_at = columns, self._game.tick
        return cells

    def _reconsider(self, entity: int, rows: list[int], afresh: bool = False) -> None:
        situation = self._situation(entity)
        self._rows, self._board = rows.copy(), situation.board
        self._move = self._course = None
        self._sinking = situation.sinking
        self._pilot.let_go()
        self._adviser.observe(situation, afresh=afresh)

    def _must_hurry(self, entity: int, piece: Piece) -> bool:
        """Say whether waiting could put placements out of reach."""
        assert self._piece is not None
        if self._sinking:
            # It can go as far later as now, so a third of the lock delay is for thought.
            since = esper.component_for_entity(self._piece, LockTimer).since
            delay = esper.component_for_entity(entity, Speed).lock_ticks
            return since is not None and self._game.tick - since >= delay // 3
        if is_resting(self._piece):
            return True
        fall, row = coming_fall(entity, self._piece), self._grid.spot(piece)[1] // self._grid.stride
        return fall > 0 and row - fall * REACTION < self._grid.top(self._board) + 2

    def _choose(self, entity: int, partner: int, wait: bool) -> None:
        if (moves := self._adviser.moves(wait=wait)) is None:
            return
        situation = self._situation(entity)
        if not (chosen := self._first_playable(situation, moves, partner)):
            self._try_again(entity, partner)
            return
        self._move, keys = chosen
        self._adviser.play(self._move)
        if keys[:1] == ["hold"]:
            self._holding = True
            self._game.tap(keys.pop(0), self._seat)
        self._pilot.begin(keys)

    def _first_playable(
        self, situation: Situation, moves: Iterable[Move], partner: int
    ) -> tuple[Move, list[str]] | None:
        if partner and self._game.tick < self._partner_steered_at + COURTESY:
            theirs = self._grid.shadow(partner)
            moves = sorted(islice(moves, GOOD_MOVES), key=lambda move: bool(move.cells & theirs))
        for move in islice(moves, MOST_TRIES):
            if (keys := situation.keys_for(self._grid, move, partner)) is not None:
                return move, keys
        return None

    def _try_again(self, entity: int, partner: int) -> None:
        """Think again from where the piece is now; or, after several such tries, drop it."""
        self._tries += 1
        self._choose_at = self._game.tick + SECOND_THOUGHTS
        self._reconsider(entity, self._rows, afresh=True)
        if self._tries > MOST_TRIES * (10 if partner else 1):
            self._pilot.drop()
