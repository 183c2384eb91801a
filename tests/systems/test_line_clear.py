from components import Cell, FullRows, FullRowsFound, LinesCleared, Playfield, SquaresSettled
from ecs_tetris import Phase, System
from systems.line_clear import FindFullRows, RemoveFullRows


def settle(game):
    game.emit(SquaresSettled(game.player))
    game.step()


def test_rows_above_a_full_row_fall(bench):
    game = bench(FindFullRows, RemoveFullRows, board="""
        T...
        IIII
        LL.L
    """)  # fmt: skip
    game.emit(SquaresSettled(game.player))
    game.step()
    assert game.board == ["T...", "LL.L"]
    assert game.emitted(LinesCleared)[0].rows == (1,)


def test_rows_apart_clear_together_and_the_squares_know_their_new_cells(bench):
    game = bench(FindFullRows, RemoveFullRows, board="T.../IIII/.S../GGGG")
    t = game.get(Playfield).squares[3][0]
    settle(game)
    assert game.board == "T.../.S.."
    assert game.get(Cell, t) == Cell(0, 1)
    assert game.emitted(LinesCleared) == [LinesCleared(game.player, (0, 2), garbage=1)]


def test_nothing_clears_until_squares_settle(bench):
    game = bench(FindFullRows, RemoveFullRows, board="IIII")
    game.step(5)
    assert game.board == "IIII"


def test_a_row_with_a_gap_stays(bench):
    game = bench(FindFullRows, RemoveFullRows, board="III./.III")
    settle(game)
    assert game.board == "III./.III"
    assert not game.emitted(FullRowsFound)


def test_an_empty_board_afterwards_is_a_perfect_clear(bench):
    game = bench(FindFullRows, RemoveFullRows, board="IIII/OOOO")
    settle(game)
    assert game.emitted(LinesCleared)[0].perfect


def test_a_system_between_the_two_steps_can_edit_the_rows(bench):
    class SpareTheFloor(System):
        phase = Phase.CLEAR
        after = ("find_full_rows",)
        before = ("remove_full_rows",)

        def process(self, tick):
            game.get(FullRows).rows.remove(0)

    game = bench(FindFullRows, SpareTheFloor, RemoveFullRows, board="IIII/OOOO")
    settle(game)
    assert game.board == "OOOO"


def test_a_row_counts_as_garbage_if_any_of_it_is(bench):
    game = bench(FindFullRows, RemoveFullRows, board="IIII/OOOO/GGGT")
    settle(game)
    assert game.emitted(LinesCleared)[0].garbage == 1
