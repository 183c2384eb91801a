from components import LevelReached
from systems.mods.beast.components import Round
from systems.mods.beast.events import Crushed, LevelCleared
from systems.mods.beast.levels import BREATHER, Levels

TWO = {"beast.levels": [{"common": 1}, {"common": 4}]}


def crush(game):
    game.emit(Crushed("H", (1, 0), 2))
    game.step()
    return game


def test_a_level_goes_on_while_an_egg_is_left(arena):
    assert not crush(arena(Levels, board="@#o")).emitted(LevelCleared)


def test_a_board_given_without_beasts_is_a_sandbox(arena):
    game = arena(Levels, board="@#.")
    game.step(600)
    assert (game.board, game.over) == ("@#.", None)


def test_the_next_level_follows_the_last_crush_after_a_breather(arena):
    game = arena(Levels, board="@##", settings=TWO)
    game.step(9)
    crush(game).step(BREATHER - 1)
    assert game.emitted(LevelCleared) == [LevelCleared(level=1, ticks=10)]
    assert game.board == "@##"
    game.step()
    assert game.state()["level"] == 2
    game.step(2 * BREATHER)
    assert game.emitted(LevelReached) == [LevelReached(2)]
    assert game.board == arena(settings=TWO | {"level.start": 2}).board
    assert game.state()["beasts"] == 4


def test_clearing_the_last_level_wins(arena):
    assert crush(arena(Levels, board="@##", settings=TWO | {"level.start": 2})).over == "goal"


def test_a_level_is_timed_from_its_own_start(arena):
    game = arena(Levels, board="@##", settings=TWO)
    game.step(9)
    game.get(Round).began = 7
    assert crush(game).emitted(LevelCleared) == [LevelCleared(level=1, ticks=3)]
