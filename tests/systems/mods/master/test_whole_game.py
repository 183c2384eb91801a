import pytest

from ecs_tetris import Game
from ecs_tetris.bots import BotChoice, make_bot
from ecs_tetris.config import Modes
from tests.bots.playing import play


def test_the_mode_is_listed_and_ranked_by_grade_then_time():
    modes, _ = Modes(user=False).all()
    assert [mode.ranking for mode in modes if mode.name == "master"] == ["grade,time"]


def test_a_clear_scores_at_the_level_before_it():
    settings = {"master.section": 5, "level.start": 3}
    with Game("master", board="G........./GGG....GGG", queue="I", settings=settings) as game:
        game.tap("soft_drop")
        game.step()
        state = game.state()
    assert (state["score"], state["level"], state["grade"]) == (504 // 4 + 1, 504, "9")


@pytest.mark.parametrize(
    ("start", "mods"), [(0, []), (300, []), (400, []), (500, []), (0, ["big"])]
)
def test_a_bot_keeps_the_stack_low_at_any_gravity(start, mods):
    settings = {"master.section": start // 100, "master.are": 5, "master.line_clear": 0}
    with Game("master", seed=1, mods=mods, settings=settings) as game:
        play(game, [make_bot(BotChoice(10), game)], 12 if mods else 30)
        assert game.over is None
        state = game.state()
    assert state["lines"] > 0
    assert len(state["board"]) <= 10


def test_a_big_piece_appears_on_the_floor_at_20g():
    with Game("master", mods=["big"], queue="I", settings={"master.section": 5}) as game:
        assert game.state()["piece"]["cells"] == [[x, y] for x in range(8) for y in range(2)]


def test_a_bot_tucks_a_piece_although_down_would_lock_it():
    with Game("master", seed=1, board="GGG......./........../GGGGGG.GGG", queue="IO") as game:
        (locked,) = play(game, [make_bot(BotChoice(10), game)], 1)
    assert sorted(locked.cells) == [(0, 1), (1, 1), (2, 1), (3, 1)]
