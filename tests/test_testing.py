import subprocess
import sys

import pytest

from components import Piece, RiseWanted, Square
from ecs_tetris import Mod, Settings, System, UserError


class RainSettings(Settings):
    rows: int = 1


class Rain(System[RainSettings]):
    def process(self, tick):
        tick.emit(RiseWanted(self.settings.rows))


class Storm(Rain):
    pass


class Hail(System):
    def process(self, tick):
        tick.emit(RiseWanted(9))


class Sleet(Hail):
    pass


mod = Mod("hail", [Hail, Sleet], needs=["tide"])


def test_only_the_given_systems_run(bench):
    game = bench(Rain, piece="T")
    before = game.picture
    game.step(100)
    assert len(game.emitted(RiseWanted)) == 100
    assert game.picture == before


def test_loose_systems_share_their_settings(bench):
    game = bench(Rain, Storm, settings={"rain.rows": 3})
    game.step()
    assert game.emitted(RiseWanted) == [RiseWanted(3)] * 2


def test_systems_bring_their_mod_and_what_it_needs(bench):
    game = bench(Hail, Sleet, "tide", settings={"tide.every": 1})
    game.step()
    assert game.emitted(RiseWanted) == [RiseWanted(1), RiseWanted(9), RiseWanted(9)]


def test_a_drawn_piece_gets_the_rotation_of_its_cells(bench):
    game = bench(piece="T", board=".@../@@../.@.G")
    assert game.get(Piece).rotation == 3
    assert game.board == "...G"
    assert game.board != "..GG"


def test_entities_can_be_built_by_hand(bench):
    game = bench()
    assert game.get(Square, game.create(Square("T"))) == Square("T")


def test_an_unknown_system_is_an_error(bench):
    with pytest.raises(UserError, match='unknown system "gravty"'):
        bench("gravty")


@pytest.mark.process
def test_a_failing_comparison_shows_both_boards_in_anyones_project(tmp_path):
    test = "def test_it(bench):\n    assert bench(board='T.../GG.G').board == 'GGGG'\n"
    (tmp_path / "test_it.py").write_text(test)
    run = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True
    )
    shown = [
        line.removeprefix("E").split() for line in run.stdout.splitlines() if line.startswith("E")
    ]
    assert shown[1:] == [["actual", "expected"], ["T...", "<"], ["GG.G", "GGGG", "<"]]
