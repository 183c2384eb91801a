"""The rarer reasons, each from two lines of play that differ in just that way."""

from functools import cache

import pytest

from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.bots.situation import Situation
from ecs_tetris.game import rules_for
from ecs_tetris.review.lines import Node
from ecs_tetris.review.reasons import explain
from tests.review.games import SLOT, SPIN, WASTE, flat, square, upright

SINGLE = "GGGGGG..../GGGGGGGGG."
"""A flat I clears its top row."""
BURIED = "GGGGGG..../.GGGGGGGGG"
"""The same clear opens a hole."""


@cache
def versus_grid():
    return rules_for("versus", (), {}).derive(grids)[0]


def reason(board, played, better, aim="attack", back_to_back=False):
    grid = versus_grid()
    rows = enumerate(reversed(board.split("/")))
    start = grid.mask((x, y) for y, row in rows for x, cell in enumerate(row) if cell != ".")

    def line(placements):
        left, moves, clears = start, [], []
        for placement in placements:
            kind, *cells = placement
            moves.append(Move(kind, grid.mask(cells), "full" if placement is SPIN else "none"))
            assert not left & moves[-1].cells
            left, lines = grid.clear(left | moves[-1].cells)
            clears.append(lines)
        return Node(0, left, None, len(moves), 0, 0, False, tuple(moves), tuple(clears))

    seen = Situation(start, (), back_to_back=back_to_back)
    return explain(grid, seen, aim, line(played), line(better)).reason


def stacked(row, count):
    return "/".join([row] * count)


def test_a_placement_wholly_above_the_playfield_tops_out():
    assert reason(stacked("GGGGGG....", 20), [square(0, 20)], [square(8, 0)]) == "tops out"


def test_a_burn_breaks_back_to_back_only_if_that_is_in_hand():
    lines = SINGLE, [flat(6, 1)], [flat(0, 2)]
    assert reason(*lines, back_to_back=True) == "breaks back-to-back"
    assert reason(*lines) == "burns 1 line"


def test_a_double_must_be_taken_only_with_the_stack_high():
    high, low = (
        reason(stacked("GGGGGGGG..", rows), [square(0, rows)], [square(8, 0)]) for rows in (11, 10)
    )
    assert (high, low) == ("passes up 2 lines with the stack high", "leaves a rougher surface")


def test_a_high_stack_should_not_grow():
    found = reason(stacked("GGGGGG....", 11), [square(0, 11)], [square(8, 0)])
    assert found == "stacks higher when it is time to come down"


def test_the_next_hole_should_be_left_clear():
    assert reason(BURIED, [square(0, 2)], [square(4, 2)]) == "stacks on the next hole to be dug"


def test_a_t_is_wasted_if_it_could_have_waited_for_its_spin():
    found = reason(SLOT, [WASTE, square(5, 3)], [square(8, 3), SPIN])
    assert found == "wastes the T; a T-spin double was 2 pieces away"


def test_one_deep_gap_is_a_well_and_two_are_a_fault():
    found = reason(stacked(".GGGGGGG..", 3), [upright(8, 0)], [square(8, 0)])
    assert found == "leaves a second gap that only an I can fill"


def test_a_line_that_leaves_a_hole_buried_is_slow_digging():
    better = [square(2, 2), square(4, 2), flat(6, 1)]
    idle = reason(BURIED, [square(4, 2), square(2, 2), square(2, 4)], better, "digging")
    covering = reason(BURIED, [square(4, 2), square(0, 2), flat(6, 1)], better, "digging")
    assert idle == "digs no line where the queue allowed 1"
    assert covering == "leaves the next hole harder to reach"


def test_a_hole_that_a_later_piece_must_make_is_blamed_on_this_one():
    found = reason("G.........", [square(4, 0), square(0, 1)], [square(8, 0), square(6, 0)])
    assert found == "leaves no clean place for the next pieces"


def test_a_slot_that_is_left_without_its_roof_is_given_up():
    found = reason("G...GGGGGG/GG.GGGGGGG", [square(8, 2)], [square(0, 2)])
    assert found == "gives up a T-spin set-up"


@pytest.mark.parametrize(
    ("aim", "ours", "theirs", "words"),
    [
        ("attack", flat(6, 1), square(2, 2), "leads to burning 1 line"),
        ("speed", square(2, 2), flat(6, 1), "leads to no line where the queue allowed 1"),
    ],
)
def test_a_later_single_is_a_loss_in_a_duel_and_a_gain_in_a_race(aim, ours, theirs, words):
    assert reason(SINGLE, [square(0, 2), ours], [square(4, 2), theirs], aim) == words
