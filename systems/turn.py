"""The end of a turn."""

import esper

from components import Hold, LinesCleared, PieceLocked, Turn, TurnEnded
from ecs_tetris import Phase, System, Tick
from ecs_tetris.stacking import players


class EndTurn(System):
    """Ends the turn after a lock, as soon as no system holds it up in `Turn.delays`.

    Reads PieceLocked and LinesCleared; emits TurnEnded. The player may then hold again.
    """

    phase = Phase.SCORE
    reads = (PieceLocked, LinesCleared)

    def process(self, tick: Tick) -> None:
        for event in self.read():
            turn = esper.component_for_entity(event.player, Turn)
            if type(event) is PieceLocked:
                turn.settling, turn.lines = True, 0
            else:
                turn.lines += len(event.rows)
        for player, _ in players():
            turn = esper.component_for_entity(player, Turn)
            if turn.settling and not turn.delays:
                turn.settling = False
                esper.component_for_entity(player, Hold).used = False
                tick.emit(TurnEnded(player, turn.lines))
