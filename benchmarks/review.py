"""Whether a review is right about bots' games, and what it costs."""

import sys
import tempfile
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from statistics import mean, stdev
from time import process_time

from benchmarks.report import report
from components import PieceLocked
from ecs_tetris import TICKS_PER_SECOND, Game
from ecs_tetris.bots import BotChoice, make_bot
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.bots.situation import Situation
from ecs_tetris.review import BoardReview
from ecs_tetris.storage import Recorder, read_replay

PIECES = 100
BETWEEN_MISDROPS = 10


def misdrop(game, locked, way):
    """Drops a piece one column from where it locked. Says whether that left a cell covered."""
    grid, state = game.rules.derive(grids)[0], game.state()
    rows = state["board"][::-1]
    board = grid.mask((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c != ".")
    if not all(0 <= x + way < grid.width for x, _ in locked.cells):
        way = -way
    floor = min(y for _, y in locked.cells)
    cells = grid.mask((x + way, y - floor + len(rows)) for x, y in locked.cells)
    while not (cells & grid.areas[1] or cells >> grid.stride & board):
        cells >>= grid.stride
    keys = Situation(board, (locked.kind,)).keys_for(grid, Move(locked.kind, cells))
    for key in ["hold"] * (state["piece"]["kind"] != locked.kind) + [*keys, "hard_drop"]:
        game.tap(key)
        game.step()
    return bool(cells >> grid.stride & ~cells & ~board)


def bots_game(path, level, seed, misdrops=False, mode="versus"):
    """Records a game. Returns by piece whether each planted misdrop covered a cell."""
    planted = {}
    with Game(mode, seed=seed) as game, ExitStack() as bots:
        locks, bot = game.listen(PieceLocked), None
        for piece in range(1, PIECES + 1):
            bot = bot or bots.enter_context(make_bot(BotChoice(level), game))
            before = game.snapshot() if misdrops and piece % BETWEEN_MISDROPS == 5 else None
            locks.clear()
            while not (locks or game.over):
                bot.act()
                game.step()
            if before and not game.over and len(game.state()["board"]) < 14:
                game.restore(before)
                planted[piece], bot = misdrop(game, locks[0], piece // 10 % 2 * 2 - 1), None
        recorder = Recorder.to_file(path, "Bot")
        recorder.add("Bot", game)
        recorder.finish()
    return planted


def review_of(path):
    """Returns the review, and the CPU time of each of its steps."""
    times = [process_time()]
    review = BoardReview(read_replay(path), 0, 0)
    times += [process_time() for _ in review.steps]
    return review, [after - before for before, after in pairwise(times)]


def ladder(path, games):
    accuracies, figures = [], []
    for level in range(1, 11):
        reviews = []
        for seed in range(games):
            bots_game(path, level, seed)
            reviews.append(review_of(path)[0])
        accuracies.append(mean(review.accuracy for review in reviews))
        error = stdev(review.accuracy for review in reviews) / games**0.5 if games > 1 else 0
        figures.append(f"{accuracies[-1]:.1f}" + (f"±{error:.1f}" if error else ""))
    detail = " ".join(figures)
    for gap in (3, 1):
        pairs = list(zip(accuracies, accuracies[gap:], strict=False))
        rises = sum(lower < higher for lower, higher in pairs)
        label = f"Levels of {len(pairs)} more accurate than the one {gap} below"
        report(label, rises, at_least=len(pairs), detail=detail if gap == 1 else "")
    faulty = mean(moment.is_mistake for review in reviews for moment in review.moments)
    report("Share of level 10's pieces that are a mistake or worse", faulty, at_most=0.2)
    again, times = review_of(path)
    report("Reviews of one replay that differ", again.moments != reviews[-1].moments, at_most=0)
    played = again.replay.ticks / TICKS_PER_SECOND
    detail = f"{1000 * sum(times) / PIECES:.0f} ms a piece"
    report(
        "Reviewing / playing, at 3 pieces a second", sum(times) / played, at_most=0.5, detail=detail
    )
    step = sorted(times)[len(times) * 99 // 100] * TICKS_PER_SECOND
    report("A step of the review / a frame, 99th percentile", step, at_most=0.5)


def planted_misdrops(path, games):
    found = {True: [], False: []}
    for seed in range(games):
        planted = bots_game(path, 10, seed, misdrops=True)
        moments = review_of(path)[0].moments
        for piece, covers in planted.items():
            found[covers].append(moments[piece - 1].is_mistake)
    holes, every = found[True], found[True] + found[False]
    label = "Misdrops that cover a cell, called a mistake or worse"
    report(label, mean(holes), at_least=0.9, detail=f"of {len(holes)}")
    report("The same, with those that cover none", mean(every), detail=f"of {len(every)}")


def main():
    """An argument gives the games for each level, and ± is the standard error of their mean.

    One level's games vary by about three points, so it takes some twenty to order levels 1 and 2,
    which are two points apart, and more for levels 8 to 10.
    """
    games = int(sys.argv[1]) if sys.argv[1:] else 5
    with tempfile.TemporaryDirectory() as folder:
        ladder(Path(folder, "game.replay"), games)
        planted_misdrops(Path(folder, "game.replay"), 3 * games)


if __name__ == "__main__":
    main()
