import pytest

from components import LinesCleared, PieceLocked, Score, Tally
from ecs_tetris import Game
from systems.mods.puzzle import Blueprint, Build, RenderPuzzle, longest_run

SQUARE = ((0, 0), (1, 0), (0, 1), (1, 1))


def play(game, action):
    """Return the kind of piece that is in play after a key."""
    game.tap(action)
    game.step(2)
    return (game.state()["piece"] or {}).get("kind")


def test_the_held_piece_comes_last_and_then_the_puzzle_is_over():
    with Game("puzzle", queue="TIO", settings={"puzzle.limited": True}) as game:
        assert game.state()["next"] == "IO"
        assert [len(panel.pieces) for panel in game.view().panels] == [0, 2]
        keys = ("hold", "hard_drop", "hard_drop", "hold", "hard_drop")
        assert [play(game, key) for key in keys] == ["I", "O", "T", "T", None]
        assert game.over == "out_of_pieces"


@pytest.mark.parametrize(
    ("shape", "built", "over"),
    [(["OO", "OO"], 4, None), (["GG", "GG"], 4, None), (["OO", "OT"], 0, "missed")],
)
def test_a_piece_must_lock_on_its_part_of_the_shape(bench, shape, built, over):
    game = bench(Build, settings={"puzzle.shape": shape})
    game.emit(PieceLocked(game.player, "O", 0, SQUARE, ()))
    game.step()
    assert (game.get(Blueprint).built, game.over) == (built, over)


def test_what_is_left_of_the_shape_is_outlined_and_comes_down_with_a_clear(bench):
    settings = {"puzzle.shape": ["T..T", "GGGG"]}
    game = bench(Build, RenderPuzzle, board="GG..", settings=settings)
    assert set(game.view().tiles) == {(0, 1), (3, 1), (2, 0), (3, 0)}
    game.emit(LinesCleared(game.player, (0,)))
    game.step()
    assert set(game.view().tiles) == {(0, 0), (3, 0)}


@pytest.mark.parametrize(("lines", "combo", "run"), [(0, 0, 0), (1, 0, 1), (3, 2, 3)])
def test_clears_in_a_row_count_from_the_first(bench, lines, combo, run):
    game = bench(Build)
    game.get(Score).lines, game.get(Tally).longest_combo = lines, combo
    assert longest_run(None) == run
