from dataclasses import replace

import pytest

from ecs_tetris import Game
from ecs_tetris.bots import Hinter
from tests.bots.playing import lock_with

SLOT = "GG......../G...GGGGGG/GG.GGGGGGG"
OPENER = "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT"


def ask(hinter):
    return next(filter(None, (hinter.poll() for _ in range(20))))


def test_the_keys_of_a_hint_reach_its_placement_piece_after_piece():
    with Game("versus", seed=1) as game, Hinter(game) as hinter:
        for _ in range(25):
            hint = ask(hinter)
            locked = lock_with(game, hint.keys)
            assert (locked.kind, tuple(sorted(locked.cells))) == (hint.kind, hint.cells)
        assert game.state()["lines"] >= 4


def test_a_hint_can_be_a_spin_with_the_held_piece():
    settings = {"pieces.previews": 0}
    with Game("versus", seed=1, board=SLOT, queue="O", hold="T", settings=settings) as game:
        hint = ask(Hinter(game))
        assert game.log == []
        assert (hint.kind, hint.hold, hint.spin, hint.keys[0]) == ("T", True, "full", "hold")
        assert lock_with(game, hint.keys).spin == "full"


def test_a_hint_takes_several_polls_so_that_none_is_long():
    with Game("versus", seed=1) as game:
        assert Hinter(game).poll() is None


def test_the_placement_stays_and_the_keys_follow_as_the_piece_moves():
    with Game("versus", seed=1, settings={"pieces.hold": False}) as game:
        hinter = Hinter(game)
        first = ask(hinter)
        game.tap("cw")
        game.tap("right")
        game.step()
        second = hinter.poll()
        assert second.cells == first.cells
        assert second.keys != first.keys
        assert tuple(sorted(lock_with(game, second.keys).cells)) == first.cells


def test_a_piece_that_can_no_longer_reach_its_hint_gets_a_new_one():
    board = "/".join(["GG..GGGG.."] * 2 + ["GGGGGGGG.."] * 2)
    settings = {"pieces.previews": 0, "handling.soft_drop": "instant"}
    with Game("versus", seed=1, board=board, queue="O", settings=settings) as game:
        hinter = Hinter(game)
        assert ask(hinter).cells[0] == (8, 0)
        game.tap("left")
        game.tap("left")
        game.tap("soft_drop")
        game.step()
        assert ask(hinter).cells[0] == (2, 2)


def test_undo_brings_the_earlier_hint_back():
    with Game("versus", seed=1) as game:
        hinter, saved = Hinter(game), game.snapshot()
        first = ask(hinter)
        lock_with(game, first.keys)
        assert ask(hinter) != first
        game.restore(saved)
        assert ask(hinter) == first


@pytest.mark.parametrize("holds_first", [False, True])
def test_following_the_hints_gives_the_perfect_clear(holds_first):
    with Game("practice", board=OPENER, queue="ILOTZJS") as game, Hinter(game) as hinter:
        for left in (4, 3, 2, 1):
            hint = ask(hinter)
            if hint.hold and holds_first:
                game.tap("hold")
                game.step()
                assert hinter.poll() == replace(hint, hold=False, keys=hint.keys[1:])
                hint = hinter.poll()
            assert hint.perfect_in == left
            lock_with(game, hint.keys)
        assert game.state()["last_lock"]["perfect"]


@pytest.mark.parametrize(("previews", "perfect_in"), [(1, 0), (2, 3)])
def test_a_hint_counts_on_no_piece_that_the_player_cannot_see(previews, perfect_in):
    board, settings = "GGGG....../GGGG......", {"pieces.previews": previews}
    with Game("practice", board=board, queue="OOO", settings=settings) as game:
        assert ask(Hinter(game)).perfect_in == perfect_in


def test_a_perfect_clear_that_the_player_has_spoilt_is_no_longer_hinted():
    board = "GG..GGGGGG/GG..GGGGGG"
    with Game("practice", board=board, queue="OSSSSSS") as game:
        hinter = Hinter(game)
        assert ask(hinter).perfect_in == 1
        game.tap("hold")
        game.step()
        assert ask(hinter).perfect_in == 0
