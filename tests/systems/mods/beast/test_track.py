import pytest

from systems.mods.beast.events import BeastsDue, Caught
from systems.mods.beast.track import Track


def run(game, steps):
    for _ in range(steps):
        game.emit(BeastsDue())
        game.step()


def test_it_takes_the_shortest_way_even_if_that_leads_away_at_first(arena):
    game = arena(Track, board="......./.#.#X#./.#.S.#./.#####./@......")
    run(game, 1)
    assert game.board == "......./.#S#X#./.#...#./.#####./@......"
    run(game, 4)
    assert not game.emitted(Caught)
    run(game, 1)
    assert game.emitted(Caught) == [Caught((0, 0))]


def test_of_equal_ways_it_takes_the_straightest(arena):
    game = arena(Track, board="...../@...S/.....")
    run(game, 1)
    assert game.board == "...../@..S./....."


@pytest.mark.parametrize("flip", [1, -1])
def test_one_behind_another_follows_it(arena, flip):
    def drawn(text):
        return [row[::flip] for row in text.split("/")]

    game = arena(Track, board=drawn("@.XXXXX/X.X..../X.X.XX./X...SS."))
    run(game, 2)
    assert game.board == drawn("@.XXXXX/X.X..../X.XSXX./X.S....")


def test_with_no_way_it_heads_for_the_player(arena):
    game = arena(Track, board="@#..S.")
    run(game, 1)
    assert game.board == "@#.S.."


def test_it_moves_no_other_beast_and_only_when_due(arena):
    game = arena(Track, board="@.H.W..S")
    game.step(60)
    run(game, 1)
    assert game.board == "@.H.W.S."
