"""Level 12: what it sends alone, what its thinking costs, and how it does against level 10.

A round between such bots takes about 15 s of CPU time. `bot_strength 100` plays 100.
"""

import sys
from time import thread_time_ns

from benchmarks._duel import duel
from benchmarks.report import report
from components import PieceLocked
from ecs_tetris import Game
from ecs_tetris.bots import BotChoice, make_bot

ROUNDS, PIECES = 4, 500
SEEDS = (1, 2, 3)
"""The tuner's seeds start at a million."""
FRAME_NS = 1e9 / 60


def alone(level=12):
    nanos, sent, ticks, late = [], 0, 0, 0

    def timed(call):
        began = thread_time_ns()
        result = call()
        nanos.append(thread_time_ns() - began)
        return result

    for seed in SEEDS:
        with Game("versus", seed=seed) as game, make_bot(BotChoice(level), game) as bot:
            locks = game.listen(PieceLocked)
            while len(locks) < PIECES and not game.over:
                timed(bot.act)
                game.step()
                # As a front end does, which reads keys between these calls.
                while timed(bot.ponder):
                    pass
            sent += game.state()["sent"]
            ticks += game.tick
            late += game.tick - 20 * len(locks)
    report(f"Lines that level {level} sends a piece", sent / PIECES / len(SEEDS), at_least=0.72)
    report("Ticks by which it fell behind 3 pieces a second", late, at_most=0)
    report("Share of a core that it takes", sum(nanos) / ticks / FRAME_NS, at_most=0.333)
    nanos.sort()
    report(
        "Share of a frame that a key may wait for it, at p99",
        nanos[len(nanos) * 99 // 100] / FRAME_NS,
        at_most=0.333,
        detail=f"the longest call took {nanos[-1] / 1e6:.1f} ms",
    )


def against_level_ten(rounds, level=12):
    bots, wins = [BotChoice(level), BotChoice(10)], 0
    for seed in range(rounds):
        winner, seconds, _ = duel(bots, seed)
        wins += winner == bots[0].name
        print(f"Round {seed + 1}: {winner} in {seconds:.0f} s", file=sys.stderr)
    label = f"Rounds that level {level} wins against level 10, in %"
    report(label, 100 * wins / rounds, at_least=85, detail=f"{wins} of {rounds}")


if __name__ == "__main__":
    alone()
    against_level_ten(int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
