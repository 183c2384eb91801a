"""Follows the tutorial as a reader would, and plays the game after each step."""

from contextlib import contextmanager

import pytest

from ecs_tetris import Game
from ecs_tetris.cli import main
from tests.docs.samples import sample, samples

STEPS = [each.text for each in samples("tutorial.md") if each.title == "mods/meteors.py"]


def save(home, steps):
    text = ""
    for step in STEPS[:steps]:
        text = text.partition("\nmod = ")[0] + "\n" + step
    files = {
        name: sample("tutorial.md", name) for name in ("modes/meteors.toml", "mods/test_meteors.py")
    }
    for name, content in {**files, "mods/meteors.py": text}.items():
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(content, "utf-8")


@contextmanager
def after(home, steps):
    save(home, steps)
    with Game(home / "modes/meteors.toml", mods=[home / "mods/meteors.py"], seed=1) as game:
        yield game


def cells(game, kind):
    return sorted(cell for cell, tile in game.view().tiles.items() if tile.kind == kind)


def fly_under_a_rock(game):
    game.step(40)
    (column, _), (ship, _) = cells(game, "O")[0], cells(game, "A")[0]
    for _ in range(abs(column - ship)):
        game.tap("left" if column < ship else "right")


def test_step_one_shows_the_ship(home):
    with after(home, 1) as game:
        assert cells(game, "A") == [(5, 0)]


def test_step_two_rains_rocks_that_leave_at_the_bottom(home):
    with after(home, 2) as game:
        game.step(1200)
        assert 3 < len(cells(game, "O")) < 15 and min(y for _, y in cells(game, "O")) >= 0


def test_step_three_steers_and_fires(home):
    with after(home, 3) as game:
        game.tap("left")
        game.tap("fire")
        game.step(10)
        assert (cells(game, "A"), cells(game, "!")) == ([(4, 0)], [(4, 5)])


def test_step_four_scores_and_can_be_lost(home):
    with after(home, 4) as game:
        fly_under_a_rock(game)
        game.tap("fire")
        game.step(40)
        assert game.state()["score"] == 10
        game.step(20_000)
        assert (game.over, game.state()["lives"]) == ("hit", 0)


def test_step_five_throws_sparks(home):
    with after(home, 5) as game:
        fly_under_a_rock(game)
        game.tap("fire")
        for _ in range(40):
            game.step(seen=True)
        assert [effect.name for effect in game.view().effects] == ["burst"]
        assert game.view().figures[0].value == "10"


@pytest.mark.process
def test_the_closing_commands_pass(home):
    save(home, len(STEPS))
    for line in samples("tutorial.md")[-1].text.splitlines():
        assert main(line.split()[1:]) == 0, line
