"""The scores file with 100,000 results in one table, against one with a tenth of them."""

import itertools
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks._timing import fastest
from benchmarks.report import report
from ecs_tetris.storage import Result, Scores, ScoreTable, Store
from ecs_tetris.storage.history import History

TABLE = ScoreTable("marathon", "0", "Marathon", "score")
_numbers = itertools.count()
_luck = random.Random(1)


def result() -> Result:
    name, score = f"Player {_luck.randrange(20)}", _luck.randrange(10**6)
    figures = score, 90, 10, 250, tuple(range(900, 9000, 900))
    return Result(f"{next(_numbers):036}", TABLE, name, 1_800_000_000, 9000, "goal", *figures)


def end_a_game(scores: Scores) -> None:
    scores.add(new := result())
    scores.place(new)
    History(scores, new.person).best(TABLE, before=new)
    scores.top(TABLE)


WORKS: dict[str, tuple[Callable[[Scores], object], float]] = {
    "the top ten": (lambda scores: scores.top(TABLE), 2),
    "the latest games": (lambda scores: scores.recent(), 2),
    "storing and placing a result": (end_a_game, 10),
    "the best of each name": (lambda scores: scores.bests(TABLE), 12),
    "lifetime totals": (Scores.totals, 12),
}
"""With how much slower each may be. The last two read every row, so 10 is their floor."""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        both = [Store(Path(folder, name)).scores for name in ("few", "many")]
        for scores, count in zip(both, (10_000, 100_000), strict=True):
            scores.add(*(result() for _ in range(count)))
        for label, (work, limit) in WORKS.items():
            few, many = fastest(*(partial(work, scores) for scores in both))
            detail = f"{many * 1000:.1f} ms against {few * 1000:.1f} ms"
            report(f"{label}: 100,000 / 10,000", many / few, at_most=limit, detail=detail)


if __name__ == "__main__":
    main()
