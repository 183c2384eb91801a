"""Beast with all its systems, and with the application around it."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from ecs_tetris import Game, Sound
from ecs_tetris.cli import main
from ecs_tetris.engine import assets
from tests.app.driver import Driver
from tests.systems.mods.beast.hunter import hunt
from tests.terminal.booth import AT_ONCE, DOWN, Booth


def test_simulate_takes_a_board_and_reports_every_row_and_the_lives(capsys):
    main(["simulate", "beast", "--board", "...../@#H#./....H", "--keys", "right 59", "--json"])
    state = json.loads(capsys.readouterr().out)
    assert state["board"] == [".....", ".@##H", "....."]
    assert (state["score"], state["lives"], state["level"], state["over"]) == (2, 5, 1, None)


def test_a_replay_that_clears_a_level_verifies(tmp_path, capsys):
    with Game("beast", seed=4) as game:
        hunt(game)
        game.step(180)
        script, tick = [], 0
        for at, key in [*game.log, (game.tick, None)]:
            script += [str(at - tick)] if at > tick else []
            script += [("+" if key.down else "-") + key.action] if key else []
            tick = at
        played = game.state()
    assert played["level"] == 2 and played["score"] > 6
    replay = str(tmp_path / "beast.replay")
    main(["simulate", "beast", "--seed", "4", "--keys", " ".join(script), "--record", replay])
    capsys.readouterr()
    assert main(["replay", replay, "--verify", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == played


def test_random_play_loses_no_block_and_goes_the_same_way_after_a_snapshot():
    def wander(game, random):
        for _ in range(250):
            game.tap(random.choice(["left", "right", "up", "down"]))
            game.step(random.choice([1, 1, 30]), seen=True)
        return game.state()

    with Game("beast", seed=3, settings={"level.start": 10, "beast.lives": 99}) as game:
        first = "".join(wander(game, Random(1))["board"])
        saved = game.snapshot()
        state = wander(game, Random(2))
        game.restore(saved)
        assert wander(game, Random(2)) == state
    last = "".join(state["board"])
    assert [last.count(mark) for mark in "@#X"] == [first.count(mark) for mark in "@#X"]
    assert state["lives"] < 99 and "W" in last


def test_every_sound_has_a_file():
    with Game("beast") as game:
        names = game.rules.declared(Sound)
    assert all((assets() / "sounds" / f"{name}.wav").is_file() for name in names)


def test_it_is_chosen_from_the_menu_heard_explained_scored_and_continued(home):
    # With one block to hide behind, no seed lets a player who stands still live.
    (home / "config.toml").write_text(
        "[beast]\nlives = 1\nlevels = [{blocks=1, static=0, common=9}]"
    )
    with Driver() as user:
        user.choose("Solo", "Beast")
        user.start()
        user.tap("S", "Right", "P")
        assert "step" in user.heard
        user.choose("Help")
        assert "Super beast" in user.words and "Walk up ↑ / W" in user.words
    with Driver() as user:
        user.choose("Continue")
        user.start()
        assert user.board.view.tiles[1, 18].kind == "@"
        user.until(lambda scene: scene.page, seconds=60)
        assert user.page.title == "Game over"
        assert {"caught", "game_over"} <= set(user.heard)
        assert "Watch replay" in user.labels and "High scores" in user.labels


@pytest.mark.process
def test_it_fits_a_terminal_of_80_by_24_and_is_played_there():
    with Booth("play", "beast", "--terminal", *AT_ONCE, "--seed", 1) as booth:
        booth.see("Lives 5")
        assert booth.lines[0] == "┏" + "━" * 78 + "┓"
        assert "Walk left" in booth.text and "NEXT" not in booth.text
        booth.type(DOWN, "d")
        booth.until(lambda: booth.find("◄►") == (3, 2))


def test_the_samples_of_the_manual_work(bench, tmp_path):
    page = (Path(__file__).parents[4] / "docs" / "beast.md").read_text("utf-8")
    samples = dict(re.findall(r"```(toml|python)\n(.*?)```", page, re.DOTALL))
    (mode := tmp_path / "nest.toml").write_text(samples["toml"])
    with Game(mode) as game:
        assert (game.state()["lives"], game.state()["beasts"]) == (3, 6)
    exec(samples["python"], names := {})
    names["test_a_beast_with_its_back_to_a_block_is_crushed"](bench)
