from components import LinesCleared, SquaresSettled, Turn
from ecs_tetris import Game
from systems.mods.cascade import Chained, Loosen, RenderChain, Tumble

CLEARING = ("find_full_rows", "remove_full_rows", Tumble, Loosen, RenderChain)


def settle(bench, board, **options):
    game = bench(*CLEARING, board=board, **options)
    game.emit(SquaresSettled(game.player))
    game.step()
    return game


def test_a_loose_group_falls_whole_a_row_every_two_ticks(bench):
    game = settle(bench, "..TT../...T../IIIIII/L...../L.....")
    game.step()
    assert game.board == "..TT../L..T../L....."
    game.step(2)
    assert game.board == "L.TT../L..T.."


def test_a_group_that_has_landed_keeps_what_hangs_from_it(bench):
    game = settle(bench, "TT..../.T..../IIIIII/L...../L.....")
    game.step(20)
    assert game.board == "TT..../LT..../L....."


def test_a_group_that_touches_the_floor_through_others_stays(bench):
    game = settle(bench, "TTT.../IIIIII/L...../L.....")
    game.step(20)
    assert game.board == "TTT.../L...../L....."


def test_groups_do_not_stick_to_what_they_slide_past(bench):
    game = settle(bench, ".T..../IIIIII/L...../L...../L.....")
    game.step(20)
    assert game.board == "L...../L...../LT...."


def test_a_group_lands_on_another_that_has_landed(bench):
    game = settle(bench, ".SS.../....../..T.../IIIIII/.....L/.....L")
    game.step(20)
    assert game.board == ".SS..L/..T..L"


def test_a_row_that_the_fall_fills_clears_as_a_chain(bench):
    game = settle(bench, "T...../IIIIII/.LLLLL")
    game.step(1, seen=True)
    assert game.board == []
    assert [event.rows for event in game.emitted(LinesCleared)] == [(1,), (0,)]
    assert game.emitted(Chained) == [Chained(2)]
    assert [caption.text for caption in game.view().captions] == ["Chain ×2"]


def test_the_turn_is_held_up_just_while_squares_fall(bench):
    game = settle(bench, "T...../IIIIII/.....L/.....L")
    assert game.get(Turn).delays
    game.step(20)
    assert not game.get(Turn).delays


def test_a_clear_that_loosens_nothing_costs_no_time(bench):
    assert not settle(bench, "T...../IIIIII").get(Turn).delays


def test_with_a_piece_in_play_everything_falls_at_once(bench):
    game = settle(bench, "T...../IIIIII/.....L/.....L/.....L", piece="O")
    game.step()
    assert game.board == ".....L/.....L/T....L"


def test_a_chain_scores_each_clear_and_is_one_step_of_a_combo():
    board = "T........./GGG....GGG/.GGGGGGGGG/G.GGGGGGGG"
    with Game(mods=["cascade"], board=board, queue="I", seed=1) as game:
        game.tap("hard_drop")
        game.step()
        first = game.state()
        game.step(10)
        state = game.state()
    assert first["piece"] is None and state["piece"] is not None
    assert (state["lines"], state["score"] - first["score"]) == (2, 100)
    assert state["last_lock"]["combo"] == 0
