from components import RiseWanted
from ecs_tetris import Game
from systems.mods.tide import Tide


def test_a_row_is_asked_for_every_so_many_ticks(bench):
    game = bench(Tide, settings={"tide.every": 10})
    game.step(9)
    assert game.emitted(RiseWanted) == []
    game.step(11)
    assert game.emitted(RiseWanted) == [RiseWanted(rows=1)] * 2


def test_in_a_game_the_floor_rises_every_five_seconds():
    with Game(mods=["tide"], seed=1) as game:
        game.step(299)
        assert game.state()["board"] == []
        game.step()
        assert [row.count("G") for row in game.state()["board"]] == [9]
