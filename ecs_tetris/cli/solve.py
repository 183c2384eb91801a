"""`ecs-tetris solve`: a perfect clear from a position, as pictures or as keys."""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from components import HandlingChanged, PieceLocked
from ecs_tetris.bots import BotChoice
from ecs_tetris.bots.moves.grid import Grid, grids
from ecs_tetris.bots.moves.route import DOWN, DROP, Course, Move
from ecs_tetris.bots.situation import Situation, read_situation
from ecs_tetris.bots.solver import MOST_ROWS, Solver
from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.progress import progress_bar
from ecs_tetris.cli.simulate.script import play_script
from ecs_tetris.engine import MILLITICKS, TICKS_PER_SECOND, UserError, World, counted
from ecs_tetris.game import start
from ecs_tetris.stacking import PieceSettings, players
from ecs_tetris.stacking.text import EMPTY, with_cells

LIMIT = 1_000_000
WORK_A_STEP = 1000
LONGEST_WAIT = 60 * TICKS_PER_SECOND
DEFAULT_HANDLING = HandlingChanged(10 * MILLITICKS, 2 * MILLITICKS, 20, 0)
"""What counts is that a tap of soft drop goes one row, whatever the user's config says."""


@dataclass(frozen=True, slots=True)
class _PlayedPiece:
    """One piece of a solution, as the game played it."""

    board: list[str]
    """The stack before it, top row first."""
    keys: list[str]
    lock: PieceLocked


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    options.add_config(parser)
    options.add_start(parser)
    parser.add_argument(
        "--limit",
        type=int,
        default=LIMIT,
        metavar="N",
        help=f"give up after searching this many boards (default: {LIMIT})",
    )
    parser.add_argument("--json", action="store_true", help="print the keys for simulate --keys")


def run(args: argparse.Namespace) -> int:
    if args.limit < 1:
        raise UserError("--limit takes a count of 1 or more")
    position = options.position_from(args)
    if not (position.queue or position.hold):
        raise UserError("there are no pieces to place; give --queue, such as --queue ILOTZJS")
    rules = options.load_and_warn(options.request_from(args)).rules
    BotChoice().check(rules)
    grid = rules.derive(grids)[0]
    with start(rules, args.seed or 0, position) as game:
        writer = ScriptWriter(game, grid)
        queue = tuple(kind if kind in grid.forms else kind.upper() for kind in position.queue)
        situation = replace(writer.wait_for_piece(), queue=queue)
        solver = Solver(grid, situation, holds=rules[PieceSettings].hold)
        with progress_bar("Searching") as progress:
            while solver.work < args.limit and not solver.done:
                progress(solver.work / args.limit)
                solver.run(min(WORK_A_STEP, args.limit - solver.work))
        if solver.solution is None:
            _say_why_not(solver, args, grid.top(situation.board))
            return 1
        steps = writer.play(solver.solution)
    keys = " ".join(writer.script)
    print(json.dumps({"keys": keys}) if args.json else _pictures(steps, grid.width))
    return 0


def _say_why_not(solver: Solver, args: argparse.Namespace, height: int) -> None:
    if args.json:
        print(json.dumps({"keys": None, "reason": "none" if solver.done else "gave_up"}))
    elif not solver.done:
        print(f"Gave up after {args.limit:,} boards. There may be a perfect clear: raise --limit.")
    else:
        why = f": the stack is {height} rows high" if height > MOST_ROWS else " with these pieces"
        print(f"There is no perfect clear of up to {MOST_ROWS} rows{why}.")


class ScriptWriter:
    """Plays a solution in the game itself, and writes down the script that did it."""

    def __init__(self, game: World, grid: Grid) -> None:
        self._game, self._grid = game, grid
        self._locks = game.listen(PieceLocked)
        self.script: list[str] = []
        game.send(DEFAULT_HANDLING)

    def play(self, moves: tuple[Move, ...]) -> list[_PlayedPiece]:
        steps = [self._place(move) for move in moves]
        self._wait_until(lambda: not self._game.state()["board"])
        return steps

    def wait_for_piece(self) -> Situation:
        self._game.enter()
        entity, player = players()[0]
        self._wait_until(lambda: player.piece is not None)
        return read_situation(self._game.rules, self._grid, entity)

    def _place(self, move: Move) -> _PlayedPiece:
        situation, held = self.wait_for_piece(), []
        board = self._game.state()["board"]
        if move.kind != situation.queue[0]:
            self._send("hold")
            situation, held = self.wait_for_piece(), ["hold"]
        keys = situation.keys_for(self._grid, move)
        if keys is None or situation.spot is None:
            raise self._strayed()
        course = Course(self._grid, self._grid.forms[move.kind], situation.board)
        taps, spot = [], situation.spot
        hard_drops = self._game.rules[PieceSettings].hard_drop
        if not hard_drops:
            keys.append(DROP)
        for key in keys:
            before, spot = spot, course.press(spot, key) or spot
            rows = (before[1] - spot[1]) // self._grid.stride
            taps += [DROP] * rows if key in (DROP, DOWN) else [key]
        last = ["hard_drop"] if hard_drops else []
        self._locks.clear()
        # The taps share one tick, so that no gravity can come between them.
        self._send(",".join(taps + last))
        self._wait_until(lambda: bool(self._locks))
        if self._grid.mask(self._locks[0].cells) != move.cells:
            raise self._strayed()
        return _PlayedPiece(board, held + keys + last, self._locks[0])

    def _send(self, word: str) -> None:
        self.script.append(word)
        play_script(self._game, word, self._game.step)

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        ticks = 0
        while not condition():
            if self._game.over or ticks == LONGEST_WAIT:
                raise self._strayed()
            self._game.step()
            ticks += 1
        if ticks:
            self.script.append(str(ticks))

    def _strayed(self) -> UserError:
        if self._game.over:
            return UserError(
                f"the game ends ({self._game.over}) before a perfect clear; "
                "give a lower stack, or another mode"
            )
        return UserError(
            "pieces do not move or clear here as the solver expects; "
            "leave out the mods that change them, or give another mode"
        )


def _pictures(steps: list[_PlayedPiece], width: int) -> str:
    """Draw each piece in its letter on a stack of #, under its keys."""
    pieces = counted(len(steps), "piece")
    lines = [f"Perfect clear in {pieces}: {' '.join(step.lock.kind for step in steps)}"]
    for number, step in enumerate(steps, 1):
        kind = step.lock.kind
        stack = ["".join(EMPTY if cell == EMPTY else "#" for cell in row) for row in step.board]
        rows = with_cells(stack, step.lock.cells, kind, width)
        lines += ["", f"{number}. {kind}: {_spell(step.keys)}"]
        lines += [f"   |{row}|{'' if EMPTY in row else ' clears'}" for row in rows]
    return "\n".join(lines)


def _spell(keys: list[str]) -> str:
    runs = [(key.replace("_", " "), len(list(run))) for key, run in groupby(keys)]
    return ", ".join(key if times == 1 else f"{key} ×{times}" for key, times in runs)
