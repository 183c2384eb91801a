"""The work for one frame with seven level-10 bots as opponents, against a solo game's."""

from time import perf_counter, sleep

from benchmarks._window_runs import AT_ONCE, Run, percentile
from benchmarks.report import report
from tests.window.desk import Desk

SECONDS = 15


def frame_times(desk, *opponents):
    # A bot takes the first seat in both, so that pieces move and lines clear.
    run = Run(desk, "own", "play", "versus", "--bot", "10", *AT_ONCE, *opponents)
    start = perf_counter() + 2
    sleep(2 + SECONDS)
    taken = [length for began, length in run.finish()["turns"] if began > start]
    return [1000 * percentile(taken, rank) for rank in (50, 99)]


def main():
    with Desk() as desk:
        match, solo = frame_times(desk, *("--opponent", "10") * 7), frame_times(desk)
    report(
        "Frame at p99 with eight seats, against a solo game",
        match[1] / solo[1],
        at_most=2,
        detail="p50/p99: {:.1f}/{:.1f} ms against {:.1f}/{:.1f} ms".format(*match, *solo),
    )


if __name__ == "__main__":
    main()
