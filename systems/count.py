"""Pieces and lines are counted."""

from components import LinesCleared, PieceLocked, Score, Tally
from ecs_tetris import Phase, System, Tick, single

SPLIT_LINES = 10


class Count(System):
    """Counts pieces and lines, which levels and goals go by, whatever system gives the points."""

    phase = Phase.SCORE
    reads = (PieceLocked, LinesCleared)
    reactive = True

    def process(self, tick: Tick) -> None:
        score = single(Score)
        for event in self.read():
            match event:
                case PieceLocked():
                    score.pieces += 1
                case LinesCleared():
                    score.lines += len(event.rows)
                    score.garbage_lines += event.garbage
                    splits = single(Tally).splits
                    splits += [tick.number] * (score.lines // SPLIT_LINES - len(splits))

    def report(self) -> dict[str, object]:
        score = single(Score)
        return {"score": score.points, "lines": score.lines, "pieces": score.pieces}
