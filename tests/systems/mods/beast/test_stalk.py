import pytest

from systems.mods.beast.events import BeastsDue, Caught
from systems.mods.beast.stalk import Stalk


def after(arena, board, steps=1):
    game = arena(Stalk, board=board)
    for _ in range(steps):
        game.emit(BeastsDue())
        game.step()
    return game


@pytest.mark.parametrize(
    "picture", ["..@../...../.312./.5H4./.786.", "@..../...../.124./.3H6./.578."]
)
def test_it_prefers_the_cells_nearest_to_the_players_direction_and_ties_go_clockwise(
    arena, picture
):
    for rank in range(1, 9):
        marks = {str(n): "#" if n < rank else "." for n in range(1, 9)}
        board = picture.translate(str.maketrans(marks))
        expected = picture.translate(str.maketrans(marks | {str(rank): "H", "H": "."}))
        assert after(arena, board).board == expected


def test_it_takes_one_step_each_time_that_the_beasts_are_due(arena):
    game = after(arena, "H....@")
    game.step(3)
    assert game.board == ".H...@"


def test_only_the_signs_of_the_distance_count(arena):
    assert after(arena, "@......./.......H").board == "@.....H./........"


def test_it_waits_until_it_is_due(arena):
    game = arena(Stalk, board="@..H")
    game.step(120)
    assert game.board == "@..H"


def test_it_stays_where_it_is_shut_in(arena):
    assert after(arena, "@.#oX/..#HS").board == "@.#oX/..#HS"


def test_it_gets_stuck_behind_a_wall_that_has_a_way_round(arena):
    board = "...../.###./.#H#./.###./..@.."
    assert after(arena, board.replace(".###./.#H", ".#.#./.#H"), steps=20).board[2] == ".#H#."


def test_it_catches_the_player_and_takes_the_cell(arena):
    game = after(arena, "@./.H")
    assert game.board == "H./.."
    assert game.emitted(Caught) == [Caught((0, 1))]


def test_two_beasts_catch_the_player_only_once(arena):
    assert len(after(arena, "H@H").emitted(Caught)) == 1


def test_beasts_move_in_reading_order(arena):
    assert after(arena, "@.HH").board == "@HH."
    assert after(arena, "HH.@").board == "H.H@"
