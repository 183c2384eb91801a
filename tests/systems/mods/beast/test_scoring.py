import pytest

from systems.mods.beast.components import Record
from systems.mods.beast.events import BonusEarned, Crushed, LevelCleared
from systems.mods.beast.scoring import Scoring


def test_each_thing_crushed_earns_its_points(arena):
    game = arena(Scoring, board="@")
    game.emit(Crushed("H", (0, 0), 2), Crushed("S", (0, 0), 6), Crushed("H", (0, 0), 2))
    game.step()
    assert game.state()["score"] == 10
    assert game.get(Record).crushed == {"H": 2, "S": 1}


@pytest.mark.parametrize(
    ("ticks", "for_time"), [(600, 4), (1500, 1), (1799, 1), (1800, 0), (9999, 0)]
)
def test_a_level_earns_its_bonus_and_a_point_for_each_five_seconds_under_par(
    arena, ticks, for_time
):
    plan = {"common": 1, "par_s": 30, "bonus": 7}
    game = arena(Scoring, board="@", settings={"beast.levels": [plan]})
    game.emit(LevelCleared(1, ticks))
    game.step()
    assert game.state()["score"] == 7 + for_time
    assert game.emitted(BonusEarned) == [BonusEarned(7, for_time)]
    assert game.get(Record).under_par == bool(for_time)


def test_the_tick_on_which_each_level_is_cleared_is_recorded(arena):
    game = arena(Scoring, board="@", settings={"beast.levels": [{"common": 1}] * 2})
    for level, ticks in ((1, 10), (2, 25)):
        game.step(ticks - 1)
        game.emit(LevelCleared(level, ticks))
        game.step()
    assert game.get(Record).cleared == [10, 35]
