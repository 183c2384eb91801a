"""Ten times the usual size: time should grow no faster than the work, and memory stay flat."""

import gc
import sys

from benchmarks._timing import fastest
from benchmarks.report import report
from ecs_tetris import Game


def place(game: Game, pieces: int) -> None:
    """Lay squares side by side for ever: every row clears."""
    lanes = game.rules.value("playfield.width") // 2
    for number in range(pieces):
        shift = 2 * (number % lanes) - (lanes - 1)
        for _ in range(abs(shift)):
            game.tap("right" if shift > 0 else "left")
        game.tap("hard_drop")
        game.step()
    assert not game.over


def squares_only(**playfield: int) -> Game:
    settings = {"pieces.shapes": {"O": {"states": "##/##"}}, "playfield": playfield}
    return Game("sprint", seed=1, settings={**settings, "goal.endless": True})


def blocks() -> int:
    gc.collect()
    return sys.getallocatedblocks()


def long_game() -> None:
    with squares_only() as game, squares_only() as young:
        place(game, 10_000)
        game.log = []
        early = blocks()
        place(game, 90_000)
        kept, game.log = game.log, []
        late, fresh = fastest(lambda: place(game, 1000), lambda: place(young, 1000))
        kept.clear()
        game.log, young.log = [], []
        growth = blocks() / early
    report("a piece after 100,000 / in a new game", late / fresh, at_most=1.2)
    report("objects after 100,000 pieces / 10,000, log aside", growth, at_most=1.1)


def restarts() -> None:
    def restart(count: int) -> None:
        for seed in range(count):
            with Game(seed=seed) as game:
                game.tap("hard_drop")
                game.step(seen=True)

    restart(100)
    early = blocks()
    many, few = fastest(lambda: restart(1000), lambda: restart(100), rounds=3)
    report("1,000 restarts / 100", many / few, at_most=12)
    report("objects after 3,400 restarts / 100", blocks() / early, at_most=1.02)


def large_board() -> None:
    with squares_only(width=64, height=100) as large, squares_only() as usual:
        big, small = fastest(lambda: place(large, 640), lambda: place(usual, 640))
    detail = "6.4 times as wide, 5 times as high"
    report("a piece on 64×100 / on 10×20", big / small, at_most=6.4, detail=detail)


if __name__ == "__main__":
    long_game()
    restarts()
    large_board()
