"""Each system of pairs, alone or with the few that it works with."""

import esper
import pytest

from components import (
    AttackWanted,
    Controls,
    LinesCleared,
    Playfield,
    RiseWanted,
    RowsRisen,
    Score,
    SquaresSettled,
    ToppedOut,
    Turn,
    TurnWanted,
)
from ecs_tetris import Game, UserError
from ecs_tetris.stacking import add_square
from systems.mods.pairs.components import Chain, ChainTally, Dropped, GroupsPopped
from systems.mods.pairs.stack import Group

CHAIN = ("vanish_blobs", "drop_blobs", "pop_groups")


@pytest.fixture
def pairs(bench):
    return lambda *systems, **options: bench(*systems, mods=["pairs"], **options)


def settled(game, ticks=300):
    game.emit(SquaresSettled(game.player))
    game.step(ticks)
    return game


def test_a_blob_falls_by_itself_and_the_next_pair_waits_longer_the_further_it_falls(pairs):
    def wait(y):
        game = pairs(*CHAIN, board="R.....")
        game.enter()
        add_square(game.get(Playfield), "B", 1, y)
        settled(game, 1)
        assert game.board == "RB...."
        while game.get(Turn).delays:
            game.step()
        return game.tick

    assert 1 == wait(0) < wait(1) < wait(9) < 30


def test_a_fall_is_measured_to_the_top_of_its_column(pairs):
    game = settled(pairs("drop_blobs", board="R....."), 1)
    add_square(game.get(Playfield), "B", 0, 5)
    assert settled(game, 1).get(Dropped).rows == 4


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("RRRR.B", ".....B"),
        ("RRR.RB", "RRR.RB"),
        ("RB..../BRRR..", "RB..../BRRR.."),
        ("Y...../RR..../RRB...", "Y.B..."),
        ("G...../RG..../RRRGG.", "....G."),
        ("GGGG.B", "GGGG.B"),
    ],
    ids=["four", "three", "corners", "falling", "garbage beside", "garbage alone"],
)
def test_four_of_a_colour_that_touch_vanish_with_the_garbage_beside_them(pairs, before, after):
    game = settled(pairs(*CHAIN, board=before))
    assert game.board == after
    assert game.get(Turn).delays == []


def test_the_size_of_a_group_is_a_setting(pairs):
    assert settled(pairs(*CHAIN, board="RRR.BB", settings={"pairs.group": 3})).board == "....BB"


def test_blobs_stay_for_as_long_as_they_pop(pairs):
    game = settled(pairs(*CHAIN, board="RRRR.B", settings={"pairs.pop_ms": 500}), 30)
    assert game.board == "RRRR.B"
    game.step()
    assert game.board == ".....B"


def test_what_falls_can_pop_as_the_next_link_and_each_group_counts_as_a_line(pairs):
    game = settled(pairs(*CHAIN, board=".YB.../.RYB../.RYB../RRYB.."))
    links = [(e.link, e.groups[0].colour, e.all_clear) for e in game.emitted(GroupsPopped)]
    assert links == [(1, "R", False), (2, "Y", False), (3, "B", True)]
    assert [len(cleared.rows) for cleared in game.emitted(LinesCleared)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("row", "top", "lost"),
    [("..G...", "..R...", True), ("G.....", "R.....", False), ("..G...", "..R.../" * 4, False)],
    ids=["entrance", "elsewhere", "popped in time"],
)
def test_a_blob_that_stays_in_the_entrance_loses(pairs, row, top, lost):
    game = settled(pairs(*CHAIN, board=top + f"/{row}" * 11))
    assert game.emitted(ToppedOut) == [ToppedOut("block_out")] * lost


def popped(game, link, *groups, all_clear=False):
    groups = tuple(Group(colour, ((0, 0),) * size) for colour, size in groups)
    game.emit(GroupsPopped(game.player, link, groups, all_clear=all_clear))
    game.step()


@pytest.mark.parametrize(
    ("link", "groups", "all_clear", "points"),
    [
        (1, [("R", 4)], False, 40),
        (1, [("R", 5)], False, 100),
        (1, [("R", 4), ("B", 4)], False, 240),
        (2, [("R", 4)], False, 320),
        (3, [("R", 6), ("R", 4)], False, 1900),
        (1, [("R", 4)], True, 880),
    ],
)
def test_a_link_pays_by_its_place_colours_and_sizes(pairs, link, groups, all_clear, points):
    game = pairs("score_chains")
    popped(game, link, *groups, all_clear=all_clear)
    assert game.get(Score).points == points


def test_points_too_few_for_a_garbage_blob_count_toward_the_next(pairs):
    game = pairs("score_chains")
    for link in 1, 2, 3, 1:
        popped(game, link, ("R", 4))
    assert [attack.lines for attack in game.emitted(AttackWanted)] == [0, 5, 9, 0]
    assert game.get(ChainTally) == ChainTally(longest=3, blobs=16, spare_points=60)


def test_garbage_falls_onto_the_stack_in_whole_rows_and_then_in_different_columns(pairs):
    game = pairs("rise", *CHAIN, board="RBRBRB")
    game.emit(RiseWanted(8))
    game.step()
    assert game.get(Turn).delays and game.emitted(RowsRisen) == [RowsRisen(2)]
    game.step(40)
    top, *rest = game.board
    assert (sorted(top), rest) == (list("....GG"), ["GGGGGG", "RBRBRB"])
    assert game.get(Turn).delays == []


def test_garbage_waits_while_a_pair_is_in_play(pairs):
    game = pairs("rise", *CHAIN, piece="R")
    game.emit(RiseWanted(8))
    game.step(40)
    assert game.board == []


def test_no_garbage_holds_up_no_pair(pairs):
    game = pairs("rise")
    game.emit(RiseWanted(0))
    game.step()
    assert not (game.emitted(RowsRisen) or game.get(Turn).delays)


def test_garbage_beyond_the_ceiling_is_dropped(pairs):
    game = pairs("rise", *CHAIN)
    game.emit(RiseWanted(1000))
    game.step(60)
    assert game.emitted(ToppedOut)


@pytest.mark.parametrize(
    ("board", "rotation", "quarters", "after"),
    [
        (".....@/.....@", 0, 1, "....@@"),
        ("@...../@.....", 0, 3, "@@...."),
        ("..@.../..@G..", 0, 1, ".@@G.."),
        ("..@@..", 1, 1, "..@.../..@..."),
    ],
    ids=["right wall", "left wall", "blob", "floor"],
)
def test_a_blocked_turn_pushes_the_pair_away(pairs, board, rotation, quarters, after):
    game = pairs("turn_in_gap", "collision", piece="a", board=board, rotation=rotation)
    game.emit(TurnWanted(game.player, quarters))
    game.step()
    assert game.picture == after


@pytest.mark.parametrize("key", ["cw", "ccw"])
def test_a_turn_in_a_narrow_gap_swaps_the_blobs(pairs, key):
    systems = "input", "turn_in_gap", "collision", "lock"
    game = pairs(*systems, piece="a", rotation=0, board="@G..../@G....")
    game.tap(key)
    game.tap("hard_drop")
    game.step()
    assert game.board == "RG..../YG...."


@pytest.mark.parametrize(("left", "kept"), [(13, []), (12, ["hard_drop"])])
def test_only_keys_pressed_just_before_a_pair_comes_wait_for_it(pairs, left, kept):
    game = pairs("input", "forget_keys")
    game.enter()
    esper.add_component(game.player, Chain(until=1 + left))
    game.tap("hard_drop")
    game.step()
    assert game.get(Controls).waiting == kept


@pytest.mark.parametrize(
    ("mode", "mods", "message"),
    [("coop", [], "a playfield for each player"), ("marathon", ["pentomino"], "drawn with R, Y")],
)
def test_rules_under_which_no_chain_could_work_are_refused(mode, mods, message):
    with pytest.raises(UserError, match=message):
        Game(mode, mods=["pairs", *mods])
