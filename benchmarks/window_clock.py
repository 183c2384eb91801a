"""Ticks a second in the real window, while keys make some ticks run early."""

from statistics import linear_regression
from time import perf_counter, sleep

from benchmarks._window_runs import AT_ONCE, Keys, Run
from benchmarks.report import report
from tests.window.desk import Desk

SECONDS = 30


def main():
    with Desk() as desk:
        keys, run = Keys(desk), Run(desk, "own", "play", *AT_ONCE)
        sleep(1)
        start = perf_counter()
        while perf_counter() < start + SECONDS:
            for key in (Keys.LEFT, Keys.RIGHT):
                for down in (True, False):
                    keys.send(key, down)
                    sleep(0.07)
        ticks = [(time, tick) for time, tick in run.finish()["ticks"] if time > start]
    rate = linear_regression(*zip(*ticks, strict=True)).slope
    report(
        "Error of the clock, in percent of 60 ticks a second",
        abs(rate / 60 - 1) * 100,
        at_most=0.1,
        detail=f"{rate:.3f} a second over {ticks[-1][0] - start:.0f} s",
    )


if __name__ == "__main__":
    main()
