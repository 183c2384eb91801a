"""The processor time that the menu takes when left alone, against redrawing it at 60 Hz."""

from time import sleep

from benchmarks._window_runs import Run
from benchmarks.report import report
from tests.window.desk import Desk

SECONDS = 5


def share_of_a_core(desk, loop):
    run = Run(desk, loop)
    for wait in (2, SECONDS):
        sleep(wait)
        run.note_cpu()
    (start, used_before), (end, used) = run.finish()["cpu"]
    return (used - used_before) / (end - start)


def main():
    with Desk() as desk:
        own, plain = (share_of_a_core(desk, loop) for loop in ("own", "plain"))
    report(
        "Processor time of an idle menu, against a 60 Hz redraw",
        own / plain,
        at_most=0.25,
        detail=f"{own:.1%} of a core against {plain:.1%}",
    )


if __name__ == "__main__":
    main()
