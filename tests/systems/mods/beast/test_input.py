import pytest

from components import LevelReached
from systems.mods.beast.events import Caught, WalkWanted
from systems.mods.beast.input import Input

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, 1), (0, -1)


@pytest.fixture
def game(arena):
    return arena(Input, board="@")


def steps(game):
    return [wanted.step for wanted in game.emitted(WalkWanted)]


def test_presses_are_steps_at_once_and_in_order(game):
    for action in ("up", "left", "down", "right"):
        game.tap(action)
    game.step()
    assert steps(game) == [UP, LEFT, DOWN, RIGHT]
    game.step(60)
    assert len(steps(game)) == 4


def test_a_held_key_repeats_after_a_delay_until_it_is_released(game):
    game.press("right")
    for ticks, expected in ((11, 1), (1, 2), (3, 2), (1, 3)):
        game.step(ticks)
        assert len(steps(game)) == expected
    game.release("right")
    game.step(60)
    assert len(steps(game)) == 3


def test_the_later_of_two_held_keys_repeats_and_releasing_it_resumes_the_other(game):
    game.press("right")
    game.press("up")
    game.step(16)
    game.release("up")
    game.step(4)
    assert steps(game) == [RIGHT, UP, UP, UP, RIGHT]


@pytest.mark.parametrize("event", [Caught((0, 0)), LevelReached(2)])
def test_a_player_put_somewhere_new_does_not_run_on(game, event):
    game.press("right")
    game.step()
    game.emit(event)
    game.step(60)
    assert steps(game) == [RIGHT]
