"""From a key to the finished frame that shows it, against a plain loop at a fixed 60 Hz."""

import random
from itertools import pairwise
from time import perf_counter, sleep

from benchmarks._window_runs import AT_ONCE, Keys, Run, percentile
from benchmarks.report import report
from tests.window.desk import Desk

ROUNDS, PRESSES = 2, 80


def latencies(desk, keys, loop):
    run, chance, pressed = Run(desk, loop, "play", *AT_ONCE), random.Random(1), []
    sleep(1)
    for count in range(PRESSES):
        key = (Keys.LEFT, Keys.RIGHT)[count % 2]
        pressed.append(perf_counter())
        keys.send(key, True)
        sleep(chance.uniform(0.04, 0.07))
        keys.send(key, False)
        sleep(chance.uniform(0.04, 0.07))
    frames = run.finish()["frames"]
    moves = [time for (_, before), (time, columns) in pairwise(frames) if columns != before]
    return [next(time for time in moves if time > press) - press for press in pressed]


def main():
    times = {"own": [], "plain": []}
    with Desk() as desk:
        keys = Keys(desk)
        for _ in range(ROUNDS):
            for loop, taken in times.items():
                taken += latencies(desk, keys, loop)
    own, plain = ([1000 * percentile(taken, rank) for rank in (50, 95)] for taken in times.values())
    report(
        "Key to frame at p95, against a 60 Hz loop",
        own[1] / plain[1],
        at_most=0.6,
        detail="p50/p95: {:.1f}/{:.1f} ms against {:.1f}/{:.1f} ms".format(*own, *plain),
    )


if __name__ == "__main__":
    main()
