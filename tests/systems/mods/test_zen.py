from components import ToppedOut
from systems.mods.zen import RenderSweep, Sweep


def test_a_top_out_empties_the_playfield_and_the_game_goes_on(bench):
    game = bench(Sweep, RenderSweep, board="T.../LL.L")
    game.step()
    assert game.board == "T.../LL.L"
    game.emit(ToppedOut("top_out"))
    game.step(seen=True)
    assert (game.board, game.over) == ([], None)
    assert game.view().effects[0].cells == ((0, 0), (1, 0), (3, 0), (0, 1))
