import pytest

from components import RiseWanted, RowsRisen, ToppedOut, Turn
from systems.rise import Lift, Rise


def rise(game, *wanted):
    game.emit(*wanted)
    game.step()


def test_rows_rise_under_the_stack_the_first_ending_highest(bench):
    game = bench(Rise, board="T...")
    rise(game, RiseWanted(1, hole=0), RiseWanted(2, hole=3))
    assert game.board == "T.../.GGG/GGG./GGG."
    assert game.emitted(RowsRisen) == [RowsRisen(3)]


def test_with_no_hole_given_each_row_gets_its_own(bench):
    game = bench(Rise)
    rise(game, RiseWanted(10))
    assert [row.count(".") for row in game.board] == [1] * 10
    assert len(set(game.board)) > 1


def test_rows_wait_while_a_turn_is_held_up(bench):
    game = bench(Rise, board="T...")
    game.get(Turn).delays.append("chain")
    rise(game, RiseWanted(1, hole=0))
    assert game.board == "T..."
    game.get(Turn).delays.clear()
    game.step()
    assert game.board == "T.../.GGG"


@pytest.mark.parametrize(("rows", "out"), [(39, False), (40, True)])
def test_a_square_pushed_to_row_40_is_a_top_out(bench, rows, out):
    game = bench(Rise, board="T...")
    rise(game, RiseWanted(rows))
    assert game.emitted(ToppedOut) == [ToppedOut("top_out")] * out


def test_a_falling_piece_is_lifted_only_as_far_as_it_must_be(bench):
    game = bench(Rise, Lift, piece="O", board="@@../@@../....")
    rise(game, RiseWanted(1, hole=3))
    assert game.picture == "@@../@@../GGG."
    rise(game, RiseWanted(2, hole=3))
    assert game.picture == "@@../@@../GGG./GGG./GGG."


def test_a_piece_with_no_room_above_is_a_top_out(bench):
    game = bench(Rise, Lift, piece="O", board="@@../@@..")
    rise(game, RiseWanted(39, hole=3))
    game.step()
    assert game.emitted(ToppedOut) == [ToppedOut("top_out")]
