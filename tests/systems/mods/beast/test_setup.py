import pytest

from ecs_tetris import Game, UserError
from systems.mods.beast.settings import BeastSettings


def counts(board):
    return {mark: "".join(board).count(mark) for mark in "@#XHSoW"}


def one_level(**plan):
    return {"beast.levels": [plan]}


def test_a_given_board_sets_the_size_and_all_contents(arena):
    rows = [".....", "@#XHS", "oW...", "....."]
    state = arena(board=rows).state()
    assert state["board"] == rows
    assert (state["lives"], state["beasts"], state["level"], state["score"]) == (5, 4, 1, 0)


@pytest.mark.parametrize("mode", ["beast", "beast-sparse"])
def test_every_level_holds_what_its_plan_says_with_no_beast_near_the_start(mode):
    with Game(mode) as game:
        plans = game.rules[BeastSettings].levels
    for level, plan in enumerate(plans, 1):
        with Game(mode, seed=level, settings={"level.start": level}) as game:
            board = game.state()["board"]
        assert (len(board[0]), len(board), board[0][:2], board[1][:2]) == (39, 20, "@.", "..")
        planned = (1, plan.blocks, plan.static, plan.common, plan.super, plan.eggs, plan.hatched)
        assert tuple(counts(board).values()) == planned
        assert set("".join(row[:10] for row in board[:10])) <= set("@#X.")


def test_the_shipped_levels_are_ten_and_three():
    with Game("beast") as ten, Game("beast-sparse") as three:
        levels, sparse = (game.rules[BeastSettings].levels for game in (ten, three))
    assert len(levels) == 10
    assert (levels[0].blocks, levels[0].foes) == (150, 3)
    assert [plan.foes for plan in levels] == sorted({plan.foes for plan in levels})
    assert levels[-1].super and levels[-1].eggs
    assert [(p.blocks, p.static, p.common) for p in sparse] == [
        (30, 5, 3),
        (20, 10, 5),
        (12, 20, 15),
    ]


def test_the_seed_places_a_level(arena):
    assert arena(seed=1).board == arena(seed=1).board != arena(seed=2).board


def test_static_blocks_stand_apart_so_that_they_wall_nothing_in(arena):
    board = arena(settings=one_level(static=80, common=1)).board
    static = {(x, y) for y, row in enumerate(board) for x, mark in enumerate(row) if mark == "X"}
    assert not any(
        (x + dx, y + dy) in static
        for x, y in static
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    )


def test_a_level_may_fill_every_cell_but_the_corner(arena):
    board = arena(settings=one_level(blocks=376, static=300, common=100)).board
    assert "".join(board).count(".") == 3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (one_level(blocks=800, common=1), "level 1 does not fit: it has 811 .* room for 776"),
        (one_level(common=690, blocks=1, static=0), "does not fit: it has 690 beasts"),
        ({"beast.width": 8, "beast.height": 8}, "level 1 does not fit"),
        (one_level(blocks=5), "nothing to crush"),
        (one_level(super=1, static=0), "cannot be won"),
        (one_level(common=1, blocks=0), "cannot be won"),
        (one_level(comon=1), 'did you mean "common"'),
        ({"level.start": 11}, "no level 11; start at one from 1 to 10"),
    ],
)
def test_a_level_that_cannot_be_played_is_refused(settings, message):
    with pytest.raises(UserError, match=message):
        Game("beast", settings=settings)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("..H", "0 players"),
        ("", "0 players"),
        ("@.@", "2 players"),
        ("@../..", "row 2 of the board has 2 cells"),
        ("@.T", "row 1 of the board has 'T'"),
        ("@" + "." * 64, "at most 64×100"),
    ],
)
def test_a_bad_board_is_refused(arena, board, message):
    with pytest.raises(UserError, match=message):
        arena(board=board)


def test_pieces_are_refused(arena):
    with pytest.raises(UserError, match="no pieces"):
        arena(queue="TIO")
