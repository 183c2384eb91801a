"""Placements a second, against two other Python engines.

Each engine plays the same games of 300 pieces, which the bot has worked out beforehand and which
clear about 120 lines each. A placement is its turns, its shifts (one column a call) and a hard
drop, all in one tick. Starting each game counts in the time. The other engines are handed their
pieces, while ours also deals them.
"""

import re
import sys
from collections import deque
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import esper

from benchmarks._timing import fastest
from benchmarks.report import report
from components import Piece
from ecs_tetris import Game
from ecs_tetris.bots.levels import TIDY
from ecs_tetris.bots.moves.grid import grids
from ecs_tetris.bots.search import Search
from ecs_tetris.bots.situation import read_situation
from ecs_tetris.stacking import players

GAMES, PIECES = 10, 300
SIMPLE = re.compile("(cw|ccw)*(left|right)*")
"""Turns come first, in the open, since the engines differ in their kicks."""


@dataclass
class Script:
    seed: int
    queue: str
    keys: list[list[str]]
    lines: int


def work_out(seed: int) -> Script:
    """Play a game with the bot's best moves that need no hold, tuck or half turn."""
    script = Script(seed, "", [], 0)
    with Game("marathon", seed=seed, settings={"pieces.flips": False}) as game:
        grid = game.rules.derive(grids)[0]
        for _ in range(PIECES):
            game.enter()
            entity, player = players()[0]
            assert player.piece is not None
            piece = esper.component_for_entity(player.piece, Piece)
            now = read_situation(game.rules, grid, entity)
            routes = (now.keys_for(grid, m) for m in Search(grid, TIDY, 1, 1, False, now).moves())
            keys = next(r for r in routes if r is not None and SIMPLE.fullmatch("".join(r)))
            script.queue += piece.kind
            script.keys.append([*keys, "hard_drop"])
            for key in script.keys[-1]:
                game.tap(key)
            game.step()
        script.lines = game.state()["lines"]
    return script


def ours(scripts: list[Script]) -> None:
    for script in scripts:
        with Game("marathon", seed=script.seed) as game:
            for keys in script.keys:
                for key in keys:
                    game.tap(key)
                game.step()
            assert game.state()["lines"] == script.lines


def pypi_tetris(scripts: list[Script]) -> None:
    import tetris

    moves = {
        "cw": tetris.Move.rotate(1),
        "ccw": tetris.Move.rotate(-1),
        "left": tetris.Move.left(),
        "right": tetris.Move.right(),
        "hard_drop": tetris.Move.hard_drop(),
    }
    for script in scripts:
        game = tetris.BaseGame(queue=[tetris.PieceType[kind] for kind in script.queue])
        for keys in script.keys:
            for key in keys:
                game.push(moves[key])
            game.tick()
        squares = sum(bool(cell) for row in game.board for cell in row)
        assert squares == 4 * PIECES - 10 * script.lines and not game.lost


def botris(scripts: list[Script]) -> None:
    from botris.engine import Move, Piece, TetrisGame

    moves = {
        "cw": Move.rotate_cw,
        "ccw": Move.rotate_ccw,
        "left": Move.move_left,
        "right": Move.move_right,
        "hard_drop": Move.hard_drop,
    }
    for script in scripts:
        game = TetrisGame()
        game.queue = deque(map(Piece.from_str, script.queue))
        game.current = game.next_piece()
        for keys in script.keys:
            for key in keys:
                game.execute_move(moves[key])
        squares = sum(cell is not None for row in game.board for cell in row)
        assert squares == 4 * PIECES - 10 * script.lines and not game.dead


if __name__ == "__main__":
    sys.path.insert(0, str(Path(sys.prefix, "peers")))
    scripts = [work_out(seed) for seed in range(GAMES)]
    times = fastest(*(partial(play, scripts) for play in (ours, pypi_tetris, botris)))
    own, first, second = (GAMES * PIECES / seconds for seconds in times)
    lines = f"{sum(script.lines for script in scripts):,} lines"
    detail = f"{own:,.0f} against {first:,.0f} a second; {lines}"
    report("placements / tetris 1.0.0a0", own / first, at_least=5, detail=detail)
    detail = f"{own:,.0f} against {second:,.0f} a second; {lines}"
    report("placements / botris-interface 0.1.21", own / second, detail=detail)
