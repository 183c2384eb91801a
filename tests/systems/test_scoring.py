import pytest

from components import ClearScored, LinesCleared, PieceLocked, PieceMoved, Score, Tally, TurnEnded
from systems.scoring import HELP, Scoring


def lock(game, lines, spin="none", perfect=False):
    """Play one turn, and return its points."""
    before = game.get(Score).points
    game.emit(PieceLocked(game.player, "T", 0, (), (), spin))
    if lines:
        game.emit(LinesCleared(game.player, tuple(range(lines)), perfect=perfect))
    game.emit(TurnEnded(game.player, lines))
    game.step()
    return game.get(Score).points - before


@pytest.mark.parametrize(
    ("spin", "points"),
    [
        ("none", [0, 100, 300, 500, 800, 800]),
        ("mini", [100, 200, 400]),
        ("full", [400, 800, 1200, 1600]),
    ],
)
def test_clears_score_by_their_table_times_the_level(bench, spin, points):
    scores = [
        lock(bench(Scoring, settings={"level.start": 3}), lines, spin)
        for lines in range(len(points))
    ]
    assert scores == [3 * each for each in points]


def test_drops_score_by_the_row_whatever_the_level(bench):
    game = bench(Scoring, settings={"level.start": 5})
    for cause, rows in [("soft_drop", 3), ("hard_drop", 10), ("gravity", 4)]:
        game.emit(PieceMoved(game.player, cause, 0, -rows, 0, False))
    game.step()
    assert game.get(Score).points == 23


def test_a_combo_grows_until_a_lock_clears_nothing(bench):
    game = bench(Scoring)
    assert [lock(game, lines) for lines in (1, 1, 1, 0, 1)] == [100, 150, 200, 0, 100]
    assert game.get(Tally).longest_combo == 2


def test_back_to_back_outlasts_locks_with_no_clear_and_spares_the_combo(bench):
    game = bench(Scoring)
    turns = [
        (4, "none"),
        (0, "full"),
        (1, "mini"),
        (4, "none"),
        (3, "none"),
        (0, "none"),
        (4, "none"),
    ]
    assert [lock(game, *turn) for turn in turns] == [800, 400, 300, 1250, 600, 0, 800]


def test_a_spin_that_clears_nothing_starts_no_chain(bench):
    game = bench(Scoring)
    assert [lock(game, 0, "full"), lock(game, 4)] == [400, 800]


@pytest.mark.parametrize(("lines", "points"), [(1, 900), (2, 1500), (3, 2300), (4, 2800)])
def test_a_perfect_clear_adds_its_bonus(bench, lines, points):
    assert lock(bench(Scoring), lines, perfect=True) == points


def test_a_back_to_back_perfect_clear_of_four_is_4400(bench):
    game = bench(Scoring)
    assert [lock(game, 4), lock(game, 0), lock(game, 4, perfect=True)][-1] == 4400
    assert game.state()["last_lock"] == {
        "lines": 4,
        "spin": "none",
        "combo": 0,
        "back_to_back": True,
        "perfect": True,
    }


def test_later_clears_of_a_turn_get_neither_its_spin_nor_a_combo_step(bench):
    game = bench(Scoring)
    me = game.player
    game.emit(
        PieceLocked(me, "T", 0, (), (), "full"), LinesCleared(me, (0,)), LinesCleared(me, (0,))
    )
    game.step()
    assert [clear.points for clear in game.emitted(ClearScored)] == [800, 100]
    assert game.state()["last_lock"]["combo"] == 0


def test_a_clear_between_turns_scores_but_is_not_the_last_locks(bench):
    game = bench(Scoring)
    lock(game, 0, "full")
    game.emit(LinesCleared(game.player, (0, 1)))
    game.step()
    assert game.emitted(ClearScored)[-1].points == 300
    assert [game.state()["last_lock"][key] for key in ("lines", "combo")] == [0, -1]


def test_help_lists_what_scores_under_the_rules_in_force(bench):
    rows = dict(HELP.rows(bench(Scoring).rules))
    assert rows["T-spin double"] == "1200 × level"
    assert (rows["Back-to-back"], rows["Perfect clear"]) == ("+50%", "up to 2000 × level")
    assert (rows["Combo, a step"], rows["Hard drop, a row"]) == ("50 × level", "2")
    assert "T-spin double" not in dict(
        HELP.rows(bench(Scoring, settings={"pieces.spins": False}).rules)
    )


def test_the_first_difficult_clear_is_not_back_to_back(bench):
    game = bench(Scoring)
    lock(game, 4)
    assert not game.state()["last_lock"]["back_to_back"]
