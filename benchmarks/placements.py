"""Placements a second, against two other Python engines.

A placement is 0 to 3 turns, shifts toward a random column (one column a call) and a hard drop, all
in one tick. A top-out starts a new game, which counts in the time.
"""

import random
import sys
from pathlib import Path

from benchmarks._timing import fastest
from benchmarks.report import report
from ecs_tetris import Game

PIECES = 3000
_dice = random.Random(1)
PLAN = [(_dice.randrange(4), _dice.randrange(10) - 4) for _ in range(PIECES)]
"""For each piece, its turns and its columns from where it spawns."""


def ours() -> None:
    game = Game("marathon", seed=0)
    for number, (turns, columns) in enumerate(PLAN):
        for _ in range(turns):
            game.tap("cw")
        for _ in range(abs(columns)):
            game.tap("right" if columns > 0 else "left")
        game.tap("hard_drop")
        game.step()
        if game.over:
            game.close()
            game = Game("marathon", seed=number)
    game.close()


def pypi_tetris() -> None:
    import tetris

    game = tetris.BaseGame(seed=0)
    for number, (turns, columns) in enumerate(PLAN):
        for _ in range(turns):
            game.rotate()
        for _ in range(abs(columns)):
            game.drag(1 if columns > 0 else -1)
        game.hard_drop()
        game.tick()
        if game.lost:
            game = tetris.BaseGame(seed=number)


def botris() -> None:
    from botris.engine import Move, TetrisGame

    game = TetrisGame()
    for turns, columns in PLAN:
        for _ in range(turns):
            game.execute_move(Move.rotate_cw)
        for _ in range(abs(columns)):
            game.execute_move(Move.move_right if columns > 0 else Move.move_left)
        game.execute_move(Move.hard_drop)
        if game.dead:
            game = TetrisGame()


if __name__ == "__main__":
    sys.path.insert(0, str(Path(sys.prefix, "peers")))
    own, first, second = (PIECES / seconds for seconds in fastest(ours, pypi_tetris, botris))
    detail = f"{own:,.0f} against {first:,.0f} a second"
    report("placements / tetris 1.0.0a0", own / first, at_least=5, detail=detail)
    detail = f"{own:,.0f} against {second:,.0f} a second"
    report("placements / botris-interface 0.1.21", own / second, detail=detail)
