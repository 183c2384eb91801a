import pytest

from components import (
    ClearJudged,
    ClearScored,
    Level,
    LevelReached,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    PointsEarned,
    Score,
    TurnEnded,
)
from systems.mods.master.grades import GradeReached, Grading, Scoring


def turn(game, lines, soft=0, down=False, perfect=False):
    """Play one piece, and return its points."""
    player, before = game.player, game.get(Score).points
    game.emit(PieceSpawned(player, 0, True), PieceMoved(player, "soft_drop", 0, -soft, 0, True))
    game.emit(PieceLocked(player, "I", 0, (), (), dropped=down))
    if lines:
        game.emit(ClearJudged(ClearScored(player, lines, perfect=perfect)))
    game.emit(TurnEnded(player, lines))
    game.step()
    return game.get(Score).points - before


@pytest.fixture
def scoring(bench):
    game = bench(Scoring, mods=["master"], settings={"scoring.streaks": False})
    game.get(Level).number = 100
    return game


@pytest.mark.parametrize(
    ("lines", "options", "points"),
    [
        (0, {"soft": 10}, 0),
        (1, {}, 26),
        (2, {}, 26 * 2 * 3),
        (4, {}, 26 * 4 * 7),
        (1, {"soft": 10}, 36),
        (1, {"soft": 10, "down": True}, 37),
        (2, {"perfect": True}, 26 * 2 * 3 * 4),
    ],
)
def test_a_clear_scores_by_level_lines_drop_and_bravo(scoring, lines, options, points):
    assert turn(scoring, lines, **options) == points


def test_a_combo_grows_until_a_lock_clears_nothing(scoring):
    points = [turn(scoring, lines) for lines in (2, 1, 3, 0, 1)]
    assert points == [26 * 2 * 3, 26 * 3, 26 * 3 * 7, 0, 26]


def test_rows_dropped_count_only_for_their_own_piece(scoring):
    turn(scoring, 0, soft=15, down=True)
    assert turn(scoring, 1) == 26


def earn(game, points):
    game.get(Score).points = points
    game.emit(PointsEarned(game.player, 0, "clear"))


@pytest.mark.parametrize(
    ("points", "grade"),
    [(399, "9"), (400, "8"), (12_000, "1"), (15_999, "1"), (16_000, "S1"), (999_999, "S9")],
)
def test_the_grade_follows_the_score(bench, points, grade):
    game = bench(Grading, mods=["master"])
    earn(game, points)
    game.step()
    assert game.state()["grade"] == game.stats()["grade"].text == grade
    assert game.emitted(GradeReached) == ([] if grade == "9" else [GradeReached(grade)])


@pytest.mark.parametrize(
    "short", [None, *((n, what) for n in range(3) for what in ("time", "points"))]
)
def test_gm_takes_all_three_checkpoints(bench, short):
    game = bench(Grading, mods=["master"])
    marks = [(300, 255, 12_000), (500, 450, 40_000), (999, 810, 126_000)]
    for number, (level, seconds, points) in enumerate(marks):
        game.step(60 * seconds - 1 - game.tick + (short == (number, "time")))
        earn(game, points - (short == (number, "points")))
        game.emit(LevelReached(level))
        game.step()
    assert game.state()["grade"] == ("S9" if short else "GM")
