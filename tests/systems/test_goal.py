import pytest

from components import GameEnded, Level, Score, ToppedOut
from ecs_tetris import Goal, Mod, SettingError
from ecs_tetris.config import vary_rules
from systems.goal import Lose, Win


@pytest.mark.parametrize(
    ("goal", "field"),
    [("lines", "lines"), ("garbage", "garbage_lines"), ("score", "points"), ("pieces", "pieces")],
)
def test_a_goal_ends_the_game_when_it_is_met(bench, goal, field):
    game = bench(Win, settings={f"goal.{goal}": 40})
    for count, over in [(39, None), (40, "goal")]:
        setattr(game.get(Score), field, count)
        game.step()
        assert game.over == over
    assert game.emitted(GameEnded) == [GameEnded("goal")]


@pytest.mark.parametrize(("start", "last"), [(1, 15), (20, 20)])
def test_a_level_goal_is_met_after_that_level_or_a_higher_start(bench, start, last):
    game = bench(Win, settings={"goal.level": 15, "level.start": start})
    for level, over in [(last, None), (last + 1, "goal")]:
        game.get(Level).number = level
        game.step()
        assert game.over == over


@pytest.mark.parametrize(
    ("extra", "ticks"), [({}, 1), ({"need": "all"}, 120), ({"endless": True}, 500)]
)
def test_goals_combine(bench, extra, ticks):
    game = bench(Win, settings={"goal": {"seconds": 2, "lines": 1, **extra}})
    game.get(Score).lines = 1
    game.step(500)
    assert game.tick == ticks


def test_a_mod_can_declare_a_goal(bench):
    mod = Mod("odd", declares=[Goal("ticks", "Ticks", lambda tick: tick.number)])
    game = bench(Win, mods=[mod], settings={"goal.others": {"ticks": 7}})
    game.step(99)
    assert game.tick == 7
    with pytest.raises(SettingError, match='did you mean "ticks"'):
        vary_rules(game.rules, {"goal.others": {"tick": 7}})


def test_the_first_way_of_losing_is_the_reason(bench):
    game = bench(Lose, piece="T")
    game.emit(ToppedOut("lock_out"), ToppedOut("block_out"))
    game.step()
    assert (game.over, game.state()["piece"]) == ("lock_out", None)


def test_the_clear_that_meets_the_goal_beats_a_top_out(bench):
    game = bench(Win, Lose, settings={"goal.lines": 1})
    game.get(Score).lines = 1
    game.emit(ToppedOut("block_out"))
    game.step()
    assert game.over == "goal"
