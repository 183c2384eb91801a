"""Runs one board of a replay again, and notes what its player saw and did with each piece."""

from collections.abc import Generator
from dataclasses import dataclass

from msgspec.structs import replace

from components import (
    Controls,
    LinesCleared,
    PieceHeld,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    Playfield,
    RowsRisen,
    Score,
)
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.situation import read_situation
from ecs_tetris.engine import UserError, single
from ecs_tetris.review.moment import Aim, Moment, Step
from ecs_tetris.stacking import GoalSettings, board_text, players, shortest_way
from ecs_tetris.storage.rerun import PreparedBoard, Rerun

_TICKS_A_STEP = 30
_NOTED = (PieceSpawned, PieceHeld, PieceMoved, PieceLocked, LinesCleared, RowsRisen)


@dataclass(slots=True)
class Turn:
    """One piece's go. Its moment has no verdict until it has been judged."""

    moment: Moment
    ticks: int
    """From the piece's coming in to its lock."""
    held: bool
    extra_presses: int | None
    """Those beyond the fewest. A tuck or a spin has None."""
    lines: int = 0
    garbage_cleared: int = 0
    risen: int = 0
    """These rows rose between its lock and the next."""


def read_turns(board: PreparedBoard, aim: Aim, share: float) -> Generator[float, None, list[Turn]]:
    """Yield progress, up to `share`. Raises UserError if the game differs from its record."""
    rerun = Rerun(board)
    with rerun.game as game:
        reader, inbox = _Reader(rerun, aim), game.listen(*_NOTED)
        while not rerun.reached(rerun.length):
            game.enter()
            reader.look()
            rerun.run_to(game.tick + 1)
            for event in inbox:
                reader.note(event)
            inbox.clear()
            if game.tick % _TICKS_A_STEP == 0:
                yield share * game.tick / rerun.length
    if rerun.difference:
        raise UserError(f"this replay does not run as it was played: {rerun.difference}")
    return reader.turns


class _Reader:
    def __init__(self, rerun: Rerun, aim: Aim) -> None:
        self.turns: list[Turn] = []
        self._game, self._record, self._aim = rerun.game, rerun.board.record.rules, aim
        self._grid = self._game.rules.derive(grids)[0]
        self._seen: Moment | None = None
        self._rows: list[int] = []
        self._held = self._lowered = False
        self._presses = 0

    def look(self) -> None:
        """Note the position of a piece that has come in, and any later change to its board."""
        field = single(Playfield)
        if self._seen and field.rows != self._rows:
            self._seen = replace(self._seen, board=tuple(board_text(field)))
        elif self._seen:
            return
        self._rows = field.rows.copy()
        entity, player = players()[0]
        if self._seen or player.piece is None:
            return
        rules = self._game.rules
        seen = read_situation(rules, self._grid, entity)
        goal = rules[GoalSettings]
        racing = self._aim == "speed" and not goal.endless
        self._seen = Moment(
            rules=self._record,
            aim=self._aim,
            piece=len(self.turns) + 1,
            tick=self._game.tick,
            board=tuple(board_text(field)),
            queue="".join(seen.queue),
            hold=seen.hold,
            combo=seen.combo,
            back_to_back=bool(seen.back_to_back),
            pending=seen.pending,
            sinking=seen.sinking,
            lines_left=max(goal.lines - single(Score).lines, 1) if racing else 0,
            played=(),
        )

    def note(self, event: object) -> None:
        match event:
            case PieceHeld():
                self._held = True
            case PieceSpawned():
                self._presses, self._lowered = single(Controls).presses, False
                # In practice, the pieces can be changed in mid-turn.
                self._seen = self._seen if self._held else None
            case PieceMoved(cause="soft_drop"):
                self._lowered = True
            case PieceLocked():
                self._lock(event)
            case LinesCleared(rows=rows, garbage=garbage) if self.turns:
                self.turns[-1].lines += len(rows)
                self.turns[-1].garbage_cleared += garbage
            case RowsRisen(rows=rows) if self.turns:
                self.turns[-1].risen += rows

    def _lock(self, locked: PieceLocked) -> None:
        seen, now, kind = self._seen, self._game.tick, locked.kind
        if seen is None:
            return
        queue = seen.queue
        if kind not in (queue[0], seen.hold or queue[1:2]):
            # With no previews, a first hold brings in a piece that was not shown.
            queue = queue[0] + kind if self._held else kind + queue[1:]
        step = Step(kind, tuple(sorted(locked.cells)), locked.spin)
        moment = replace(seen, tick=now, queue=queue, played=(step,))
        self.turns.append(Turn(moment, now - seen.tick, self._held, self._extra_presses(locked)))
        self._seen, self._held = None, False

    def _extra_presses(self, locked: PieceLocked) -> int | None:
        """An imported game has only a count of its presses, so that is all that is used."""
        covered = any(row >> x & 1 for x, y in locked.cells for row in self._rows[y:])
        way = shortest_way(self._game.rules, locked.kind, locked.cells)
        if covered or way is None or (self._seen and self._seen.sinking):
            return None
        presses = single(Controls).presses - self._presses - locked.dropped - self._lowered
        return max(presses - len(way), 0)
