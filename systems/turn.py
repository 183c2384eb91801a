"""The end of a turn."""

from components import Hold, LinesCleared, LinesMade, PieceLocked, Turn, TurnEnded
from ecs_tetris import Phase, System, Tick, query


class EndTurn(System):
    """Ends the turn after a lock, as soon as no system holds it up in `Turn.delays`.

    The player may then hold again.
    """

    phase = Phase.SCORE
    reads = (PieceLocked, LinesCleared, LinesMade)
    emits = (TurnEnded,)

    def process(self, tick: Tick) -> None:
        events = self.read()
        for player, (turn, hold) in query(Turn, Hold):
            for event in events:
                match event:
                    case PieceLocked() if event.player == player:
                        turn.settling, turn.lines = True, 0
                    case LinesCleared(judged=False) | LinesMade() if event.player == player:
                        turn.lines += len(event.rows)
            if turn.settling and not turn.delays:
                turn.settling = hold.used = False
                tick.emit(TurnEnded(player, turn.lines))
