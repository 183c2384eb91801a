import pytest

from components import AttackArrived
from ecs_tetris import Game
from systems.mods.survival import Survival


@pytest.mark.parametrize(("growth", "due"), [(0, 40), (20, 50)])
def test_garbage_comes_at_the_chosen_rate(bench, growth, due):
    game = bench(Survival, settings={"survival.rate": 40, "survival.growth": growth})
    game.step(3600)
    sizes = [attack.lines for attack in game.emitted(AttackArrived)]
    assert due - 4 <= sum(sizes) <= due
    assert set(sizes) == {1, 2, 3, 4}


def test_a_player_who_waits_is_buried():
    with Game("survival", seed=1, settings={"survival.rate": 80}) as game:
        game.step(1800)
        assert game.over
        assert game.stats()["seconds_survived"].value == game.tick // 60 < 30


@pytest.mark.parametrize(("ticks", "attacks"), [(59, []), (60, [AttackArrived(1)])])
def test_the_first_line_comes_as_soon_as_the_rate_has_paid_for_it(bench, ticks, attacks):
    game = bench(Survival, settings={"survival.rate": 60})
    game.step(ticks)
    assert game.emitted(AttackArrived) == attacks


def test_the_rate_shows_in_play_and_in_the_results():
    with Game("survival", seed=1, settings={"survival.rate": 600}) as game:
        assert ("Garbage/min", "600", "left") in game.view().figures
        game.step(600)
        assert ("Garbage/min", "600", "left") in game.view().results
