import pytest

from components import PieceLocked, TurnEnded
from ecs_tetris import Game, UserError
from ecs_tetris.bots.moves.grid import Grid
from ecs_tetris.bots.moves.reach import landings
from ecs_tetris.bots.moves.route import Move
from ecs_tetris.bots.situation import Situation
from ecs_tetris.bots.solver import Solver
from ecs_tetris.cli.solve import ScriptWriter
from systems.mods.drill import PAUSE_TICKS, RoundEnded
from systems.mods.perfect_clears import Deal, JudgePerfectClear, cells_at, deals


def drop(game, *keys):
    for key in (*keys, "hard_drop"):
        game.tap(key)
        game.step()


def miss(game):
    while game.state()["piece"] and not game.over:
        drop(game)
    game.step(PAUSE_TICKS)


def solve(game):
    """Clears the board with only the pieces that a player can see."""
    grid = Grid(game.rules)
    playback = ScriptWriter(game, grid)
    solver = Solver(grid, playback.wait_for_piece())
    solver.run(100_000)
    playback.play(solver.solution)
    game.step(PAUSE_TICKS)


@pytest.mark.parametrize("step", [40, pytest.param(1, marks=pytest.mark.slow)])
def test_every_deal_comes_from_two_bags_and_its_answer_clears_the_board(step):
    with Game() as game:
        grid = Grid(game.rules)
    for line in deals()[::step]:
        queue, order, *rows = line.split()
        assert (len(set(queue[:7])), len(set(queue[7:]))) == (7, 4)
        situation = Situation(0, tuple(queue))
        for turn, kind in enumerate(order):
            move = Move(kind, grid.mask(cells_at(rows, turn)))
            lowest = (move.cells & -move.cells).bit_length()
            assert situation.offers(kind), line
            assert any(
                mask << at == move.cells and spots >> at & 1
                for mask, spots, _ in landings(grid, grid.forms[kind], situation.board)
                if (at := lowest - (mask & -mask).bit_length()) >= 0
            ), line
            situation = situation.after(grid, move)
        assert situation.board == 0, line


@pytest.mark.parametrize("pieces", [2, 3, 4])
def test_each_perfect_clear_brings_another_deal(pieces):
    with Game("perfect_clears", seed=pieces, settings={"perfect_clears.pieces": pieces}) as game:
        for _ in range(4):
            solve(game)
        assert (game.stats()["perfect_clears"].value, game.state()["missed"]) == (4, 0)


def test_a_missed_deal_comes_back_once_with_its_answer_and_then_counts_for_nothing():
    with Game("perfect_clears", seed=3) as game:
        first = game.state()
        assert not any(tile.outline for tile in game.view().tiles.values())
        miss(game)
        again = game.state()
        assert (again["board"], again["next"][:3]) == (first["board"], first["next"][:3])
        assert sum(bool(tile.outline) for tile in game.view().tiles.values()) == 4
        solve(game)
        assert (game.state()["won"], game.state()["missed"]) == (0, 1)
        assert game.state()["board"] != first["board"]


def test_a_drop_that_is_pressed_between_rounds_is_forgotten():
    with Game("perfect_clears", seed=3) as game:
        while game.state()["piece"]:
            drop(game)
        placed = game.state()["pieces"]
        drop(game)
        game.step(PAUSE_TICKS + 9)
        assert game.state()["pieces"] == placed


def test_perfect_clears_refuse_rules_that_they_were_not_solved_under():
    with pytest.raises(UserError, match=r"need the usual pieces\.hold"):
        Game("perfect_clears", settings={"pieces.hold": False})


def test_a_cleared_row_lowers_the_height_that_the_stack_must_stay_under(bench):
    game = bench(JudgePerfectClear, board="G.../GG..")
    game.create(Deal(rows=2))
    game.emit(TurnEnded(game.player, lines=1))
    game.step()
    assert game.emitted(RoundEnded) == [RoundEnded(False, "Too high")]


@pytest.mark.parametrize(("kind", "left"), [("O", [("I", ((1, 0),))]), ("T", [])])
def test_the_answer_goes_on_only_while_the_player_follows_it(bench, kind, left):
    game = bench(JudgePerfectClear)
    game.create(deal := Deal(answer=[("O", ((0, 0),)), ("I", ((1, 0),))]))
    game.emit(PieceLocked(game.player, kind, 0, ((0, 0),), ()))
    game.step()
    assert deal.answer == left


def test_the_task_is_stated_on_the_board():
    with Game("perfect_clears", seed=3) as game:
        downward = sorted(game.view().texts, key=lambda text: -text.y)
    assert [text.text for text in downward] == ["Empty the board", "with 3 pieces"]
