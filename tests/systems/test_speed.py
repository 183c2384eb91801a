import pytest

from components import Level, Score, Speed
from systems.speed import ResetSpeed


def micros(bench, **settings):
    settings = {key.replace("__", "."): value for key, value in settings.items()}
    return bench(ResetSpeed, settings=settings).get(Speed).micros_per_row


@pytest.mark.parametrize(
    ("level", "expected"),
    [(1, 1_000_000), (2, 793_000), (10, 64_152), (15, 7_059), (19, 833), (99, 833)],
)
def test_the_guideline_curve_tops_out_at_20_rows_a_tick(bench, level, expected):
    assert micros(bench, level__start=level) == expected


def test_a_geometric_curve_shrinks_by_the_level(bench):
    settings = {
        "gravity__curve": "geometric",
        "gravity__row_ms": 500,
        "gravity__shrink_percent": 10,
    }
    assert micros(bench, **settings, level__start=3) == 405_000


def test_a_table_repeats_its_last_entry(bench):
    assert (
        micros(bench, gravity__curve="table", gravity__table_ms=[800, 100], level__start=9)
        == 100_000
    )


def test_a_handicap_scales_the_speed(bench):
    assert micros(bench, gravity__speed_percent=50) == 2_000_000


def test_no_score_makes_the_time_a_row_zero(bench):
    game = bench(ResetSpeed, settings={"gravity.ms_per_point": 1, "gravity.max_rows": 1})
    for points, expected in [(400, 600_000), (5000, 16_666)]:
        game.get(Score).points = points
        game.step()
        assert game.get(Speed).micros_per_row == expected


def test_a_match_quickens_after_its_time(bench):
    game = bench(ResetSpeed, settings={"gravity.quicken_after_s": 2, "gravity.quicken_every_s": 1})
    game.step(119)
    assert game.get(Speed).micros_per_row == 1_000_000
    game.step()
    assert game.get(Speed).micros_per_row == 793_000
    assert game.get(Level).number == 1


def test_what_a_mod_changed_is_derived_afresh(bench):
    game = bench(ResetSpeed)
    speed = game.get(Speed)
    speed.micros_per_row, speed.lock_ticks, speed.falling, speed.rising = 1, 1, False, False
    game.step()
    assert speed == Speed(1_000_000, 30, True, True)
