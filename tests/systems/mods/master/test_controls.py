import pytest

from components import Controls, LockTimer, MoveWanted, Piece, PieceLocked, ToppedOut, TurnWanted
from ecs_tetris import Game
from systems.mods.master.controls import Enter, Joystick, LockDelay, SoftDrop
from systems.mods.master.pace import EntryDelay, Pace

MASTER = {"mods": ["master"]}
TWENTY_G = {"master.section": 5}


def shift_ticks(game, ticks):
    found = []
    for _ in range(ticks):
        before = len(game.emitted(MoveWanted))
        game.step()
        found += [game.tick] * (len(game.emitted(MoveWanted)) - before)
    return found


def test_a_held_direction_repeats_after_15_frames_and_then_in_every_frame(bench):
    game = bench(Joystick, piece="T", **MASTER)
    game.press("left")
    assert shift_ticks(game, 18) == [1, 16, 17, 18]


def test_the_later_direction_wins_and_the_other_keeps_its_charge(bench):
    game = bench(Joystick, piece="T", **MASTER)
    game.press("left")
    game.step(15)
    game.press("right")
    game.step(3)
    game.release("right")
    game.step()
    assert [move.dx for move in game.emitted(MoveWanted)] == [-1, 1, -1]


def test_a_turn_comes_before_a_shift_whichever_was_pressed_first(bench):
    game = bench(Joystick, piece="T", **MASTER)
    requests = game.listen(MoveWanted, TurnWanted)
    game.tap("left")
    game.tap("cw")
    game.step()
    assert [type(request) for request in requests] == [TurnWanted, MoveWanted]
    assert game.get(Controls).presses == 2


def test_there_is_no_hold_hard_drop_or_half_turn():
    with Game("master", queue="T") as game:
        before = game.state()["piece"]
        for action in ("hold", "hard_drop", "flip"):
            game.tap(action)
        game.step()
        assert game.state()["piece"] == before


@pytest.mark.parametrize(("level", "rows"), [(0, 5), (247, 5), (251, 5), (300, 10)])
def test_soft_drop_is_a_row_a_frame_unless_gravity_is_faster(bench, level, rows):
    systems = Pace, Joystick, SoftDrop, "gravity", "collision"
    game = bench(
        *systems,
        piece="T",
        settings={"master.section": level // 100, "level.start": level % 100},
        **MASTER,
    )
    top = game.get(Piece).y
    game.press("soft_drop")
    game.step(5)
    assert top - game.get(Piece).y == rows


def resting(bench, board):
    systems = Joystick, "collision", LockDelay, "lock"
    return bench(*systems, board=board, piece="O", **MASTER)


def test_down_locks_a_resting_piece_at_once(bench):
    game = resting(bench, "@@../@@..")
    game.tap("soft_drop")
    game.step()
    assert game.board == "OO../OO.."


def test_down_locks_nothing_in_the_air_even_under_a_roof(bench):
    game = resting(bench, "G.../@@../@@../....")
    game.tap("soft_drop")
    game.step()
    assert not game.emitted(PieceLocked)


def lock_tick(game):
    while not game.emitted(PieceLocked):
        assert game.tick < 100
        game.step()
    return game.tick


def test_shifts_and_turns_do_not_restart_the_lock_delay(bench):
    game = resting(bench, "@@../@@..")
    game.step(20)
    game.tap("right")
    game.tap("cw")
    assert lock_tick(game) == 31


def test_the_lock_delay_only_pauses_in_the_air(bench):
    game = resting(bench, "@@../@@../G...")
    game.step(20)
    game.tap("right")
    game.step(5)
    game.tap("left")
    assert lock_tick(game) == 36


def test_falling_a_row_restarts_the_lock_delay(bench):
    game = resting(bench, "@@../@@../G...")
    game.step(20)
    game.tap("right")
    game.step()
    game.emit(MoveWanted(game.player, dy=-1))
    assert lock_tick(game) == 52


def entered(bench, board, *held):
    """Return the bench as a T enters, with those keys held since the O before it locked."""
    systems = Pace, Joystick, LockDelay, "collision", "lock", EntryDelay, "end_turn", "spawn", Enter
    game = bench(*systems, board=board, piece="O", queue="T", settings=TWENTY_G, **MASTER)
    game.tap("soft_drop")
    game.step()
    for action in held:
        game.press(action)
    game.step(30)
    return game


def test_at_20g_a_piece_appears_on_the_stack_with_its_lock_delay_running(bench):
    game = entered(bench, "@@......../@@........")
    assert game.picture == "OO.@@@..../OO..@....."
    assert game.get(LockTimer).since == game.tick
    assert lock_tick_after(game) == 30


def test_a_new_piece_has_a_lock_delay_of_its_own(bench):
    game = entered(bench, "@@......../@@........")
    lock_tick_after(game)
    game.step(30)
    assert lock_tick_after(game) == 30


def lock_tick_after(game):
    began, locks = game.tick, game.listen(PieceLocked)
    while not locks:
        game.step()
    return game.tick - began


def test_a_held_turn_acts_before_the_fall(bench):
    game = entered(bench, "@@......../@@.G.GG...", "ccw")
    assert game.picture == "....@...../OO..@@..../OO.G@GG..."


def test_a_direction_charges_between_pieces_and_acts_after_the_fall(bench):
    game = entered(bench, "@@......../@@........", "right")
    game.step(2)
    assert game.picture == "OO...@@@../OO....@..."


def tower(top):
    return [*top, *["...GGG...."] * 16, "@@.GGG..../@@.GGG...."]


def test_a_held_turn_never_kicks(bench):
    game = entered(bench, "/".join(tower(["....G.....", "..........", ".........."])), "cw")
    assert game.get(Piece).rotation == 0
    assert not game.emitted(ToppedOut)


@pytest.mark.parametrize(("held", "lost"), [((), True), (("cw",), False), (("ccw",), True)])
def test_the_game_is_lost_only_if_the_piece_fits_neither_way(bench, held, lost):
    game = entered(bench, "/".join(tower([".....G....", ".........."])), *held)
    assert bool(game.emitted(ToppedOut)) == lost
