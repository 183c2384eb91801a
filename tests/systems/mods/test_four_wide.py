import pytest

from components import Streak, TurnEnded
from ecs_tetris import Game
from ecs_tetris.bots.moves.grid import Grid
from ecs_tetris.bots.moves.reach import landings
from ecs_tetris.cli.solve import ScriptWriter
from systems.mods.drill import RoundEnded, Rounds, RunRounds
from systems.mods.four_wide import FourWide, RenderFourWide


@pytest.mark.parametrize(("lines", "ended"), [(0, [RoundEnded(False, "Broken")]), (1, [])])
def test_a_piece_that_clears_nothing_loses_the_round(bench, lines, ended):
    game = bench(FourWide, RunRounds)
    assert game.board in (["GGG."], [".GGG"])
    game.emit(TurnEnded(game.player, lines))
    game.step()
    assert game.emitted(RoundEnded) == ended


@pytest.mark.parametrize(
    ("combo", "pause", "words"), [(0, 0, "Each piece must clear a line"), (1, 0, ""), (0, 9, "")]
)
def test_the_rule_is_stated_in_a_round_until_a_combo_is_under_way(bench, combo, pause, words):
    game = bench(RenderFourWide, RunRounds)
    game.get(Streak).combo, game.get(Rounds).pause = combo, pause
    downward = sorted(game.view().texts, key=lambda text: -text.y)
    assert " ".join(text.text for text in downward) == words


def test_a_four_wide_combo_can_always_start():
    for seed in range(30):
        with Game("four_wide", seed=seed) as game:
            grid = Grid(game.rules)
            start = ScriptWriter(game, grid).wait_for_piece()
        assert any(
            grid.clear(start.board | mask << at)[1]
            for kind in start.queue[:2]
            for mask, spots, _ in landings(grid, grid.forms[kind], start.board)
            for at in range(spots.bit_length())
            if spots >> at & 1
        )
