import pytest

from components import FAR, Controls, Fall, MoveWanted, Speed
from systems.gravity import Gravity


def rows(game):
    return -sum(wanted.dy for wanted in game.emitted(MoveWanted))


def test_at_a_row_a_second_the_first_fall_is_on_tick_60(bench):
    game = bench(Gravity, piece="T")
    game.step(59)
    assert rows(game) == 0
    game.step()
    assert game.emitted(MoveWanted) == [MoveWanted(game.player, dy=-1)]


def test_parts_of_a_row_add_up(bench):
    game = bench(Gravity, piece="T")
    game.get(Speed).micros_per_row = 7_060
    game.step(60)
    assert rows(game) == 141


def test_soft_drop_multiplies_gravity(bench):
    game = bench(Gravity, piece="T")
    game.get(Controls).soft_drop_since = 0
    game.step(30)
    assert rows(game) == 10
    assert {wanted.cause for wanted in game.emitted(MoveWanted)} == {"soft_drop"}


def test_instant_soft_drop_goes_all_the_way(bench):
    game = bench(Gravity, piece="T", settings={"handling.soft_drop": "instant"})
    game.get(Controls).soft_drop_since = 0
    game.step()
    assert rows(game) == FAR


@pytest.mark.parametrize(("soft_drop_since", "expected"), [(None, 0), (0, 20)])
def test_with_time_stopped_only_soft_drop_moves_a_piece(bench, soft_drop_since, expected):
    game = bench(Gravity, piece="T")
    game.get(Speed).falling = False
    game.get(Controls).soft_drop_since = soft_drop_since
    game.step(60)
    assert rows(game) == expected


def test_a_sudden_speed_up_does_not_cash_in_slow_progress(bench):
    game = bench(Gravity, piece="T")
    game.step(59)
    game.get(Speed).micros_per_row = 100_000
    game.step()
    assert rows(game) == 1
    assert game.get(Fall).elapsed < 16_667
