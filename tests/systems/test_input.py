import pytest

from components import (
    FAR,
    Controls,
    HoldWanted,
    KeyChanged,
    MoveWanted,
    PieceLocked,
    Player,
    TurnWanted,
)
from ecs_tetris.stacking import HandlingSettings
from systems.input import Input


def shifts(game, ticks):
    """The columns asked for on each of the next ticks, where any were."""
    asked = {}
    for _ in range(ticks):
        before = len(game.emitted(MoveWanted))
        game.step()
        if dx := sum(wanted.dx for wanted in game.emitted(MoveWanted)[before:]):
            asked[game.tick] = dx
    return asked


def test_a_press_shifts_once_then_repeats_after_das(bench):
    game = bench(Input, piece="T")
    game.press("left")
    assert shifts(game, 15) == {1: -1, 11: -1, 13: -1, 15: -1}
    game.release("left")
    assert shifts(game, 15) == {}


def test_times_between_ticks_add_up_exactly(bench):
    game = bench(Input, piece="T", settings={"handling.das_ms": 50, "handling.arr_ms": 10})
    game.press("right")
    assert shifts(game, 7) == {1: 1, 4: 1, 5: 1, 6: 2, 7: 2}


def test_arr_0_goes_to_the_wall(bench):
    game = bench(Input, piece="T", settings={"handling.arr_ms": 0})
    game.press("right")
    assert shifts(game, 11) == {1: 1, 11: FAR}


def test_the_later_direction_wins_and_releasing_it_resumes_the_other(bench):
    game = bench(Input, piece="T")
    game.press("left")
    game.step(12)
    game.press("right")
    assert shifts(game, 11) == {13: 1, 23: 1}
    game.release("right")
    assert shifts(game, 4) == {25: -1, 27: -1}


def test_auto_shift_charges_while_there_is_no_piece(bench):
    game = bench(Input, piece="T", settings={"handling.arr_ms": 0})
    player = game.get(Player)
    piece, player.piece = player.piece, None
    game.press("left")
    assert shifts(game, 20) == {}
    player.piece = piece
    assert shifts(game, 1) == {21: -1 - FAR}


@pytest.mark.parametrize(("held", "expected"), [(100, {1: -1, 3: -1, 5: -1}), (6, {1: -1, 5: -1})])
def test_auto_shift_charges_during_the_countdown(bench, held, expected):
    game = bench(Input, piece="T")
    game.send(KeyChanged("left", True, held=held))
    assert shifts(game, 5) == expected


def test_keys_apply_in_arrival_order_within_a_tick(bench):
    game = bench(Input, piece="T")
    for action in ("cw", "left", "flip", "soft_drop", "ccw", "hard_drop"):
        game.tap(action)
    game.step()
    me = game.player
    assert game.emitted(object) == [
        TurnWanted(me, 1),
        MoveWanted(me, -1, 0, "shift"),
        TurnWanted(me, 2),
        MoveWanted(me, 0, -1, "soft_drop"),
        TurnWanted(me, 3),
        MoveWanted(me, 0, -FAR, "hard_drop"),
    ]


def test_keys_after_a_hold_wait_for_the_next_tick(bench):
    game = bench(Input, piece="T")
    game.tap("hold")
    game.tap("hard_drop")
    game.step()
    assert game.emitted(object) == [HoldWanted(game.player)]
    game.step()
    assert game.emitted(MoveWanted)[0].cause == "hard_drop"


@pytest.mark.parametrize("action", ["cw", "ccw", "flip", "hold", "hard_drop"])
def test_only_shifts_repeat(bench, action):
    game = bench(Input, piece="T")
    game.press(action)
    game.step(60)
    assert len(game.emitted(object)) == 1


@pytest.mark.parametrize(("dropped", "wait", "drops"), [(False, 5, 0), (False, 6, 1), (True, 0, 1)])
def test_hard_drop_is_guarded_just_after_a_piece_locked_by_itself(bench, dropped, wait, drops):
    game = bench(Input, piece="T")
    game.emit(PieceLocked(game.player, "T", 0, (), (), dropped=dropped))
    game.step(wait)
    game.tap("hard_drop")
    game.step()
    assert len(game.emitted(MoveWanted)) == drops


def test_handling_can_change_during_a_game(bench):
    game = bench(Input, piece="T")
    game.send(HandlingSettings(das_ms=50, arr_ms=50).command())
    game.press("left")
    assert shifts(game, 7) == {1: -1, 4: -1, 7: -1}


def test_another_seats_keys_move_nothing(bench):
    game = bench(Input, piece="T", settings={"playfield.seats": 2})
    game.tap("left", seat=1)
    game.step()
    assert not game.emitted(MoveWanted)


@pytest.mark.parametrize(
    ("action", "setting"), [("hard_drop",) * 2, ("hold",) * 2, ("flip", "flips")]
)
def test_an_action_that_the_rules_forbid_is_ignored_and_holds_up_no_key(bench, action, setting):
    game = bench(Input, piece="T", settings={f"pieces.{setting}": False})
    game.tap(action)
    game.tap("cw")
    game.step()
    assert game.emitted(object) == [TurnWanted(game.player, 1)]


def test_soft_drop_is_held_until_its_own_release(bench):
    game = bench(Input, piece="T")
    game.press("soft_drop")
    game.tap("cw")
    game.step(2)
    assert game.get(Controls).soft_drop_since == 1
    game.release("soft_drop")
    game.step()
    assert game.get(Controls).soft_drop_since is None


def test_auto_shift_comes_before_a_soft_drop_pressed_in_the_same_tick(bench):
    game = bench(Input, piece="T", settings={"handling.arr_ms": 0})
    game.press("left")
    game.step(10)
    game.press("soft_drop")
    game.step()
    assert [(wanted.dx, wanted.dy) for wanted in game.emitted(MoveWanted)[1:]] == [
        (-FAR, 0),
        (0, -1),
    ]


@pytest.mark.parametrize("wait", [30, 31])
def test_a_tap_against_a_held_direction_counts(bench, wait):
    game = bench(Input, piece="T")
    game.press("left")
    game.step(wait)
    game.tap("right")
    assert shifts(game, 1) == {wait + 1: 1}


def test_a_direction_pressed_again_becomes_the_later_one(bench):
    game = bench(Input, piece="T")
    for action in ("left", "right", "left"):
        game.press(action)
    game.step()
    assert shifts(game, 10) == {11: -1}


def test_with_das_cancel_a_release_makes_the_other_direction_charge_again(bench):
    game = bench(Input, piece="T", settings={"handling.das_cancel": True})
    game.press("left")
    game.press("right")
    game.step(20)
    game.release("right")
    assert shifts(game, 11) == {31: -1}
