"""Times in either unit, and handling presets."""

import re

import pytest

from components import Handling
from ecs_tetris import Game, UserError, single
from ecs_tetris.config import Request, load
from ecs_tetris.settings.handling import handling_presets
from ecs_tetris.settings.values import declared
from ecs_tetris.stacking import HandlingSettings

TIMES = ["das", "arr", "drop_guard", "bounce_guard", "das_cut"]


@pytest.fixture
def resolve(home):
    def resolve(text, mode="marathon", **settings):
        (home / "config.toml").write_text(text, "utf-8")
        return load(Request(mode, settings={f"handling.{k}": v for k, v in settings.items()}))

    return resolve


@pytest.mark.parametrize(
    ("written", "milliticks"),
    [
        *[
            (seven, 7000)
            for seven in (117, "117", "117ms", " 117 MS", "7f", "7F", "7 frames", "７ｆ")
        ],
        *[(half, 6500) for half in ("6.5f", "6,5 f", "6,5\u00a0f", "108,33 ms")],
        (".1f", 100),
        ("0f", 0),
    ],
)
def test_a_time_means_the_same_in_either_unit(written, milliticks):
    with Game(settings={f"handling.{name}_ms": written for name in TIMES}):
        assert {getattr(single(Handling), name) for name in TIMES} == {milliticks}


def test_files_sharers_and_other_tables_take_such_times(resolve):
    config = resolve('[player2.handling]\narr_ms = "3f"\n[lock]\ndelay_ms = "15 f"')
    assert config.preferences.sharers[1].handling == {"arr_ms": 50}
    assert config.rules.value("lock.delay_ms") == 250


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ('"200f"', 'from 0 to 2000, not "200f", which is 3333.333 ms'),
        ('"7 s"', 'or frames as "7f"'),
        ('"-1f"', 'or frames as "7f"'),
        ('"1,000 ms"', "write 1000 or 1"),
        ("7f", 'in quotes, as in "7f"'),
        ("6,5 f", 'in quotes, as in "7f"'),
    ],
)
def test_a_bad_time_costs_only_itself_and_says_how_to_write_it(resolve, written, fault):
    config = resolve(f"[handling]\ndas_ms = {written}\narr_ms = 0")
    assert fault in config.problems[0].message
    assert config.rules[HandlingSettings] == HandlingSettings(arr_ms=0)


def test_a_preset_lies_under_its_own_layer_and_over_earlier_ones(resolve):
    text = '[handling]\ndas_ms = 90\npreset = "fast"'
    handling = resolve(text).rules[HandlingSettings]
    assert (handling.das_ms, handling.arr_ms, handling.soft_drop) == (90, 0, "instant")
    flagged = resolve(text, preset="TETR.IO").rules[HandlingSettings]
    assert flagged.component() == Handling(10_000, 2000, 18, 7000)


def test_a_sharer_can_have_a_preset(resolve):
    config = resolve('[handling]\nirs = "off"\n[player1.handling]\npreset = "jstris"')
    left, right = config.preferences.sharers
    assert (left.handling["arr_ms"], left.handling["irs"], right.handling) == (10, "tap", {})


def test_a_preset_does_not_open_a_lock(resolve):
    config = resolve("", "classic", preset="fast")
    assert config.rules[HandlingSettings].arr_ms == 100
    assert config.notices == ('mode "classic" locks handling.preset',)


def test_an_unknown_preset_names_the_nearest(resolve):
    config = resolve('[handling]\npreset = "jstirs"\narr_ms = 0')
    assert 'did you mean "jstris"' in config.problems[0].message
    assert config.rules[HandlingSettings] == HandlingSettings(arr_ms=0)
    with pytest.raises(UserError, match=r"unknown handling\.preset"):
        resolve("", preset="nope")


def test_the_presets_differ_and_the_setting_lists_them():
    presets = handling_presets()
    assert presets["default"].handling == HandlingSettings()
    assert len({each.handling.command() for each in presets.values()}) == len(presets)
    assert {*presets} <= {*re.findall(r"\w+", declared(HandlingSettings)["preset"].description)}
