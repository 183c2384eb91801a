from systems.mods.beast.arena import hero, lift, spot_of
from systems.mods.beast.components import Arena
from systems.mods.beast.events import Caught
from systems.mods.beast.lives import LoseLife


def caught(game):
    board = game.get(Arena)
    lift(board, spot := spot_of(hero()))
    game.emit(Caught(spot))
    game.step()
    return game


def test_being_caught_costs_a_life_and_the_player_returns_far_from_all_beasts(arena):
    game = caught(arena(LoseLife, board="H@...S.......o"))
    assert game.board == "H....S...@...o"
    assert (game.state()["lives"], game.over) == (4, None)


def test_the_player_does_not_return_into_a_pocket(arena):
    game = caught(arena(LoseLife, board="H@.............X."))
    assert game.board == "H.............@X."


def test_twelve_cells_are_room_enough_to_return_to_and_eleven_are_not(arena):
    def column(cells):
        return caught(arena(LoseLife, board="H@.............X" + "." * cells)).board[0].index("@")

    assert (column(11), column(12)) == (14, 27)


def test_on_a_full_board_the_player_returns_where_there_is_room(arena):
    assert caught(arena(LoseLife, board="H@#")).board == "H@#"


def test_the_fifth_time_ends_the_game(arena):
    game = arena(LoseLife, board="H@...")
    assert [caught(game).over for _ in range(5)] == [None] * 4 + ["caught"]
    assert (game.state()["lives"], game.board) == (0, "H....")
