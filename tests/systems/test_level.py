import pytest

from components import LevelReached, LinesCleared, Score
from ecs_tetris import SettingError
from systems.level import LevelUp


@pytest.mark.parametrize(
    ("settings", "lines", "level"),
    [
        ({}, 9, 5), ({}, 10, 6), ({}, 31, 8),
        ({"highest": 7}, 90, 7), ({"lines_per_level": 0}, 90, 5),
        ({"counted_from": "lowest"}, 49, 5), ({"counted_from": "lowest"}, 50, 6),
    ],
)  # fmt: skip
def test_the_level_follows_the_lines(bench, settings, lines, level):
    settings = {"start": 5, "lines_per_level": 10, **settings}
    game = bench(LevelUp, settings={"level": settings})
    game.get(Score).lines = lines
    game.emit(LinesCleared(game.player, (0,)))
    game.step()
    assert game.state()["level"] == level
    assert game.emitted(LevelReached) == [LevelReached(level)] * (level > 5)


def test_a_game_starts_only_at_a_level_that_the_mode_has(bench):
    assert bench(LevelUp, settings={"level": {"lowest": 1, "highest": 1}}).state()["level"] == 1
    with pytest.raises(SettingError, match="start from 2 to 99"):
        bench(LevelUp, settings={"level.lowest": 2})
