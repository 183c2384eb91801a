"""The gap to the best run, and the ending that follows a run."""

import pytest

from ecs_tetris.play.pace import gap_to_best
from tests.app.driver import Driver

TEN_LINES = ("sprint", "--set", "goal.lines=10", "--set", "window.countdown=0")


@pytest.mark.parametrize(
    ("splits", "tick", "gap"),
    [
        ((), 599, None),
        ((), 661, ("+1.00", "red")),
        ((525,), 1100, ("-1.25", "green")),
        ((690,), 1230, ("+1.50", "red")),
        ((525,), 1230, ("+0.50", "red")),
        ((600, 1140, 2000), 9999, ("-1.00", "green")),
    ],
)
def test_the_gap_is_that_of_the_last_split_until_the_next_is_overdue(splits, tick, gap):
    found = gap_to_best(splits, (600, 1200), tick)
    assert (found and found[1:]) == gap


def test_a_run_is_compared_with_the_stored_best():
    squares = ("--set", "playfield.width=4", "--set", 'pieces.shapes={I={states=["####"]}}')
    with Driver.play(*TEN_LINES, *squares) as user:
        assert user.board.gap is None
        while not user.game.over:
            user.tap("Space")
        best = user.game.tick
        user.tap("R")
        user.until(lambda scene: user.game.tick >= best + 60)
        assert user.board.gap[1:] == ("+1.00", "red")


@pytest.mark.parametrize(("key", "skipped"), [("Enter", True), ("Space", False)])
def test_the_ending_lasts_600_ms_and_any_but_a_play_key_skips_it(key, skipped):
    with Driver.play(*TEN_LINES) as user:
        while not user.game.over:
            user.tap("Space")
        user.tap(key)
        assert bool(user.scene.page) == skipped
        assert user.game.over
        user.wait(0.6)
        assert user.scene.page
