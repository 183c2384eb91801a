from components import ToppedOut
from ecs_tetris import Game, Rules
from systems.mods.zen import RenderSweep, Sweep, Swept


def test_a_top_out_empties_the_playfield_and_the_game_goes_on(bench):
    game = bench(Sweep, RenderSweep, board="T.../LL.L")
    game.step()
    assert game.board == "T.../LL.L"
    game.emit(ToppedOut("top_out"))
    game.step(seen=True)
    assert (game.board, game.over) == ([], None)
    assert game.view().effects[0].cells == ((0, 0), (1, 0), (3, 0), (0, 1))


def test_a_board_that_blocks_the_first_piece_is_swept_before_the_first_tick(bench):
    game = bench("spawn", Sweep, board=["GGGGGGGGG."] * 22)
    assert (game.board, game.over) == ([], None)


def test_a_sweep_is_announced(bench):
    game = bench(RenderSweep)
    game.view()
    game.emit(Swept(((0, 0),)))
    game.step(seen=True)
    assert [caption.text for caption in game.view().captions] == ["Fresh start"]


def test_games_of_the_first_release_are_swept_before_the_first_tick_too():
    with Game("zen") as zen:
        rules = Rules("zen", zen.rules.mods, zen.rules.tables, revision=1)
    with Game(rules, board=["GGGGGGGGG."] * 22) as game:
        assert game.state()["board"] == []
