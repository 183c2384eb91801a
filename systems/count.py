"""Pieces and lines are counted."""

import esper

from components import LinesCleared, PieceLocked, Score, Tally
from ecs_tetris import Phase, System, Tick
from ecs_tetris.stacking import playfield

SPLIT_LINES = 10


class Count(System):
    """Counts pieces and lines, which levels and goals go by, whatever system gives the points.

    Reads PieceLocked and LinesCleared.
    """

    phase = Phase.SCORE
    reads = (PieceLocked, LinesCleared)

    def process(self, tick: Tick) -> None:
        for event in self.read():
            score = esper.component_for_entity(playfield(), Score)
            if type(event) is PieceLocked:
                score.pieces += 1
            else:
                score.lines += len(event.rows)
                score.garbage_lines += event.garbage
                splits = esper.component_for_entity(playfield(), Tally).splits
                splits += [tick.number] * (score.lines // SPLIT_LINES - len(splits))

    def report(self) -> dict[str, object]:
        score = esper.component_for_entity(playfield(), Score)
        return {"score": score.points, "lines": score.lines, "pieces": score.pieces}
