from itertools import pairwise

from components import Playfield, RiseWanted, Score, ToppedOut, Turn, TurnEnded
from ecs_tetris.stacking import remove_rows
from systems.mods.dig import Dig


def test_it_starts_with_ten_rows_and_no_hole_above_another(bench):
    for seed in range(20):
        holes = [row.index(".") for row in bench(Dig, seed=seed).board if row.count("G") == 9]
        assert len(holes) == 10
        assert all(a != b for a, b in pairwise(holes))


def test_it_leaves_half_of_a_low_playfield_free(bench):
    assert len(bench(Dig, settings={"playfield.height": 8}).board) == 4


def test_it_brings_no_more_rows_than_the_goal_needs(bench):
    assert len(bench(Dig, settings={"goal.garbage": 3}).board) == 3


def test_rows_that_wait_to_rise_are_not_asked_for_again(bench):
    game = bench(Dig, "rise", settings={"dig.depth": 2})
    clear_the_top_row(game)
    game.get(Turn).delays.append("test")
    for _ in range(2):
        game.emit(TurnEnded(game.player))
        game.step()
    assert len(game.emitted(RiseWanted)) == 1


def test_cleared_rows_are_replaced_only_when_a_turn_ends(bench):
    game = bench(Dig)
    game.emit(TurnEnded(game.player))
    game.step()
    clear_the_top_row(game)
    game.step()
    assert not game.emitted(RiseWanted)


def test_rows_that_push_the_starting_board_through_the_ceiling_are_a_top_out(bench):
    assert bench(Dig, board=["T..."] * 35).emitted(ToppedOut) == [ToppedOut("top_out")]


def clear_the_top_row(game):
    remove_rows(game.get(Playfield), [len(game.board) - 1])
    game.get(Score).garbage_lines += 1
