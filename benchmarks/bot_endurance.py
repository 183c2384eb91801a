"""Level 10, alone in `versus`: how long it lasts, how hard it attacks, and what a tick costs."""

import sys
from array import array
from time import thread_time_ns

from benchmarks.report import report
from components import PieceLocked
from ecs_tetris import Game
from ecs_tetris.bots import BotChoice, make_bot

PIECES = 10_000
SEEDS = (1, 2, 3)


def main(pieces=PIECES):
    nanos = array("q")
    for seed in SEEDS:
        with Game("versus", seed=seed) as game, make_bot(BotChoice(10), game) as bot:
            locks = game.listen(PieceLocked)
            while len(locks) < pieces and not game.over:
                began = thread_time_ns()
                bot.act()
                nanos.append(thread_time_ns() - began)
                game.step()
            sent, pace = game.state()["sent"], len(locks) * 60 / game.tick
        report(f"Pieces that level 10 survives, seed {seed}", len(locks), at_least=pieces)
        detail = f"at {pace:.2f} pieces a second"
        report(f"Lines sent a piece, seed {seed}", sent / len(locks), at_least=0.4, detail=detail)
    ordered = sorted(nanos)
    detail = f"p99 {ordered[len(ordered) * 99 // 100] / 1000:.0f}"
    report(
        "Microseconds of its work in a tick, mean", sum(nanos) / len(nanos) / 1000, detail=detail
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
