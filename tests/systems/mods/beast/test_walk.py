import pytest

from systems.mods.beast.events import Caught, Crushed, Walked, WalkWanted
from systems.mods.beast.walk import Walk

FACINGS = {
    (1, 0): lambda row: [row],
    (-1, 0): lambda row: [row[::-1]],
    (0, -1): list,
    (0, 1): lambda row: list(row[::-1]),
}


def walked(arena, board, step=(1, 0)):
    game = arena(Walk, board=board)
    game.emit(WalkWanted(step))
    game.step()
    return game


@pytest.mark.parametrize("step", FACINGS)
@pytest.mark.parametrize(
    ("before", "after"),
    [("@..", ".@."), ("@#..", ".@#."), ("@###.#", ".@####"), ("@#H#", ".@##"), ("@#H", ".@#")],
)
def test_the_player_walks_pushes_and_crushes_in_every_direction(arena, step, before, after):
    facing = FACINGS[step]
    assert walked(arena, facing(before), step).board == facing(after)


@pytest.mark.parametrize(
    "board",
    [
        *(".@", "@X.", "@##", "@#X.", "@o.", "@#H.", "@#o.", "@#W.", "@#HH#", "@#Ho#"),
        *("@#S#", "@#S", "@#S#X", "@XH#"),
    ],
)
def test_nothing_moves(arena, board):
    game = walked(arena, board)
    assert game.board == board
    assert not game.emitted(object)


@pytest.mark.parametrize(
    ("board", "points"),
    [("@#o#", 1), ("@#o", 1), ("@#HX", 2), ("@#W#", 2), ("@#W", 2), ("@#SX", 6)],
)
def test_what_has_its_back_to_something_is_crushed(arena, board, points):
    game = walked(arena, board)
    assert game.board == ".@#" + board[3:]
    assert game.emitted(Crushed) == [Crushed(board[2], (2, 0), points)]


def test_a_step_says_how_many_blocks_it_pushed(arena):
    assert walked(arena, "@##.").emitted(Walked) == [Walked(pushed=2)]


@pytest.mark.parametrize("beast", "HSW")
def test_walking_into_a_beast_is_being_caught_and_ends_the_walk(arena, beast):
    game = arena(Walk, board=f".@{beast}")
    game.emit(WalkWanted((1, 0)), WalkWanted((1, 0)), WalkWanted((-1, 0)))
    game.step()
    assert game.board == f"..{beast}"
    assert game.emitted(Caught) == [Caught((1, 0))]
