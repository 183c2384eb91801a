"""The stock systems together, through `Game`."""

import pytest

from components import AttackArrived
from ecs_tetris import Game, UserError
from ecs_tetris.cli.simulate.script import play_script


def play(keys, mode="marathon", **options):
    with Game(mode, seed=1, **options) as game:
        play_script(game, keys, game.step)
        return game.state()


def test_the_next_piece_is_in_play_at_the_end_of_the_tick_that_locks_the_last():
    state = play("hard_drop", queue="OT")
    assert (state["tick"], state["piece"]["kind"], state["score"]) == (1, "T", 38)


def test_keys_after_a_hold_act_on_the_new_piece():
    state = play("hold,hard_drop 1", queue="TO")
    assert (state["hold"], state["board"]) == ("T", ["....OO....", "....OO...."])


def test_a_piece_left_alone_lands_on_tick_1140_and_locks_on_1170():
    assert [play(str(ticks), queue="O")["pieces"] for ticks in (1169, 1170)] == [0, 1]


def test_arr_0_crosses_a_gap_at_top_speed():
    settings = {"level.start": 20, "handling.arr_ms": 0, "handling.das_ms": 50}
    state = play("+left 6 hard_drop", queue="O", board=["G..GGGGGG."] * 3, settings=settings)
    assert state["board"][:2] == ["OO........", "OO........"]


def test_a_kick_does_not_reset_gravitys_progress():
    state = play("cw +left 57 -left cw 1", queue="T")
    assert (state["tick"], min(y for _, y in state["piece"]["cells"])) == (60, 17)


def test_a_turn_is_lock_clear_cancel_rise_spawn():
    board = ["GGGGGGGGG."] * 4 + ["G........."]
    with Game(seed=1, queue="IO", board=board[-1:] + board[:-1]) as game:
        game.send(AttackArrived(6, hole=0))
        play_script(game, "cw +right 30 -right hard_drop", game.step)
        assert [game.state()[key] for key in ("lines", "sent", "pending")] == [4, 0, 2]
        play_script(game, "hard_drop", game.step)
        assert game.state()["board"] == ["....OO....", "G...OO....", ".GGGGGGGGG", ".GGGGGGGGG"]


@pytest.mark.parametrize(
    ("keys", "board", "reason"),
    [
        ("hard_drop " * 10 + "cw hard_drop", ["G........."], "lock_out"),
        ("hard_drop " * 10, ["....G....."], "block_out"),
        ("garbage:8 30 hard_drop", ["G........."] * 33, "top_out"),
    ],
)
def test_the_three_ways_to_lose(keys, board, reason):
    state = play(keys, queue="O" * 12, board=board)
    assert (state["over"], state["piece"]) == (reason, None)


def test_a_game_that_is_over_stands_still():
    assert play("hard_drop " * 30) == play("hard_drop " * 40 + "garbage:3 99")


@pytest.mark.parametrize(("settings", "over"), [({}, "goal"), ({"goal.endless": True}, None)])
def test_a_marathon_ends_after_level_15_unless_it_is_endless(settings, over):
    state = play("hard_drop " * 150, queue="I" * 160, settings={"playfield.width": 4, **settings})
    assert (state["lines"], state["over"]) == (150, over)


def test_a_game_reads_nothing_of_the_users(home):
    (home / "config.toml").write_text("[playfield]\nwidth = 6\n")
    (home / "modes").mkdir()
    (home / "modes" / "mine.toml").write_text("")
    assert len(play("hard_drop", settings={"level.start": 2})["board"][0]) == 10
    with pytest.raises(UserError, match='unknown mode "mine"'):
        Game("mine")
