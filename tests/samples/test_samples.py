"""Files that earlier releases wrote, which every later one must open."""

import shutil

import pytest

from ecs_tetris.config import Modes, Request, load
from ecs_tetris.storage import Store, read_replay, table_for, verify
from tests.samples.make import FOLDER, wanted


def kept(pattern):
    paths = sorted(FOLDER.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(FOLDER).as_posix())


def test_every_mode_mod_and_format_has_a_sample():
    missing = [path.name for path, _ in wanted() if not path.exists()]
    assert not missing, "add them with: python -m tests.samples.make"


@kept("replays-*/*.replay")
def test_a_kept_replay_verifies_and_its_rules_still_have_its_table(path):
    replay = read_replay(path)
    if path.stem.startswith("beast") and not Modes(user=False).exists("beast"):
        pytest.skip("the Beast mod has been taken out")
    assert verify(replay).problems == []
    if table := replay.table:
        mods = (path.stem.removeprefix("with-"),) if path.stem.startswith("with-") else ()
        assert table_for(load(Request(table.mode, mods))).rules == table.rules


@kept("replays-*/match.replay")
def test_a_kept_match_has_its_rounds_and_winners(path):
    replay = read_replay(path)
    assert replay.names == ("Bot 10", "Bot 9") and len(replay.rounds) >= 2
    assert all(each.winner in replay.names for each in replay.rounds)


@kept("scores-*.db")
def test_a_kept_scores_file_has_its_results_in_todays_tables(path, home):
    shutil.copyfile(path, home / "scores.db")
    store = Store()

    def top(mode, **settings):
        return store.scores.top(table_for(load(Request(mode, settings=settings))))

    (standard,), (faster,) = top("marathon"), top("marathon", level={"start": 5})
    (beast,) = store.scores.recent(mode="beast")
    assert not Modes(user=False).exists("beast") or top("beast") == [beast]
    assert standard.name == "Ana" and 0 < standard.score < faster.score
    assert len(standard.splits) == standard.lines // 10 > 0
    assert (beast.name, beast.lines, store.scores.last_name()) == ("李小龍", None, "李小龍")
    assert top("sprint") == [] and store.scores.totals().games == 4
    store.rename(standard, "Bo")
    assert top("marathon")[0].name == "Bo" and store.take_notices() == []


@kept("config-*.toml")
def test_a_kept_config_still_means_the_same(path):
    config = load(Request("zen", file=path))
    rules, preferences = config.rules, config.preferences
    assert config.problems == ()
    assert [mod.name for mod in rules.mods][-2:] == ["cascade", "tide"]
    keys = ("handling.das_ms", "handling.arr_ms", "playfield.width", "tide.every")
    assert [rules.value(key) for key in keys] == [120, 0, 12, 120]
    assert (preferences.player.name, preferences.look.theme) == ("Zoë", "daylight")
    assert (preferences.keys["left"], preferences.match.first_to) == (("Left", "J"), 3)
    assert preferences.sound.files == {"music": "tune.wav"}
