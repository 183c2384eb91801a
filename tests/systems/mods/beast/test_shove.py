import pytest

from systems.mods.beast.events import BeastsDue, Caught
from systems.mods.beast.shove import Shove


def after(arena, board):
    game = arena(Shove, board=board)
    game.emit(BeastsDue())
    game.step(2)
    return game


@pytest.mark.parametrize(("before", "expected"), [("W..@", ".W.@"), ("W##..@", ".W##.@")])
def test_it_walks_and_pushes_toward_the_player(arena, before, expected):
    game = after(arena, before)
    assert game.board == expected
    assert not game.emitted(Caught)


@pytest.mark.parametrize("back", ["#", "X", ""])
def test_it_crushes_a_player_whose_back_is_to_something(arena, back):
    game = after(arena, "W#@" + back)
    assert game.board == ".W#" + back
    assert game.emitted(Caught) == [Caught((2, 0))]


@pytest.mark.parametrize("board", ["W#@.", "WX.@", "W#X.@", "W#H#@", "W#o#@"])
def test_it_cannot_push_past_a_free_player_a_static_block_or_another_beast(arena, board):
    assert after(arena, board).board == board


def test_it_does_not_push_slantwise(arena):
    assert after(arena, "WX../X#../..../...@").board == "WX../X#../..../...@"


def test_it_catches_a_player_beside_it(arena):
    assert after(arena, "W./.@").board == "../.W"
