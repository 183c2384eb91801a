"""One `Stat` and one `Mode` in a mod's file, followed to every place that shows them."""

import json

import pytest

from ecs_tetris import Game, Mod, Mode, ModError, Stat
from ecs_tetris.cli import main
from ecs_tetris.config import Modes, Request, load
from ecs_tetris.storage import Store, table_for
from ecs_tetris.storage.results import result_of
from tests.docs.samples import sample


@pytest.fixture
def tower(home):
    (home / "mods").mkdir()
    (path := home / "mods/tower.py").write_text(sample("modding.md", "mods/tower.py"))
    return path


def build(rules, pieces, wait):
    game = Game(rules, queue="O" * 10, seed=1)
    for _ in range(pieces):
        game.tap("hard_drop")
        game.step(wait)
    game.end("goal")
    return game


def test_a_statistic_is_beside_the_board_and_in_the_results(tower):
    with build(load(Request("tower")).rules, 2, 1) as game:
        view = game.view()
        assert game.state()["stats"] == {"height": 4}
    for figures in (view.figures, view.results):
        assert (figures[-1].id, figures[-1].label, figures[-1].value) == (
            "height",
            "Height",
            "4 high",
        )
    assert [panel.id for panel in view.panels] == ["hold", "next"]


def test_results_rank_by_the_statistic_then_by_time_and_outlive_the_mod(tower, capsys):
    config, store = load(Request("tower")), Store()
    for name, pieces, wait in [("low", 1, 1), ("slow", 3, 9), ("quick", 3, 2)]:
        with build(config.rules, pieces, wait) as game:
            store.scores.add(result_of(game, name, table_for(config), name, ""))
    tower.unlink()
    assert main(["scores", "tower", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [(each["name"], each["stats"]["height"]) for each in found] == [
        ("quick", 6), ("slow", 6), ("low", 2),
    ]  # fmt: skip
    assert main(["scores", "tower"]) == 0
    assert "6 high" in capsys.readouterr().out


def test_a_declared_mode_is_listed_without_running_its_mod(tower):
    tower.write_text(tower.read_text() + "\nraise SystemExit('ran')\n")
    assert "Tower" in [mode.title for mode in Modes().all()[0]]


def test_a_mod_given_by_path_plays_in_its_own_mode(tower, tmp_path, capsys):
    moved = tower.rename(tmp_path / "tower.py")
    assert main(["config", "show", "--mod", str(moved)]) == 0
    assert f"{moved}:13" in capsys.readouterr().out


def test_a_declared_mode_can_extend_and_be_extended(tower, home):
    (home / "modes").mkdir()
    (home / "modes/quick.toml").write_text('extends = "tower"\n[goal]\npieces = 3')
    config = load(Request("quick"))
    assert (config.mode.ranking, config.rules.mods[-1].name) == ("height,time", "tower")
    short = Mod("short", declares=[Mode("short", 'extends = "sprint"\ngoal.lines = 2')])
    with Game("short", mods=[short]) as game:
        assert game.rules.value("goal.lines") == 2


def test_an_unknown_ranking_is_reported_at_its_line_in_the_mod(tower):
    tower.write_text(tower.read_text().replace('["height",', '["hieght",'))
    config = load(Request("tower"))
    assert f'{tower}:10: cannot rank by "hieght"; did you mean' in str(config.problems[0])
    assert config.mode.ranking == "score"


def test_a_statistic_that_is_no_whole_number_is_named():
    mod = Mod("odd", declares=[Stat("rate", "Rate", lambda tick: 0.5)])
    with (
        Game(mods=[mod]) as game,
        pytest.raises(ModError, match=r'Stat "rate" .* whole number'),
    ):
        game.view()


def test_a_bench_leaves_out_a_statistic_whose_system_it_does_not_run(bench):
    assert "grade" not in bench("gravity", mods=["master"]).state()["stats"]
    figures = bench("render_panels", mods=["master"]).view().figures
    assert figures and "grade" not in [figure.id for figure in figures]
    slip = Mod("slip", declares=[Stat("slip", "Slip", lambda _: {}["key"])])
    with pytest.raises(ModError, match="KeyError"):
        bench("gravity", mods=[slip]).state()
