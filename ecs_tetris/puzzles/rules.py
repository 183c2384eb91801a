"""Starts a puzzle's game. Its rules are the same for everyone, whatever their config says."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from ecs_tetris.config import Request, load, vary_rules
from ecs_tetris.engine import Action, Goal, Rules, UserError, World, suggest
from ecs_tetris.game import start
from ecs_tetris.mods import ModChoice
from ecs_tetris.puzzles.packs import KEY_IN_TEXT, Puzzle
from ecs_tetris.stacking import PlayfieldSettings, shapes

_MOD = "puzzle"
_MOST_PREVIEWS = 7


def rules_of(
    puzzle: Puzzle, mods: Sequence[ModChoice] = (), settings: Mapping[str, object] | None = None
) -> Rules:
    """Return a puzzle's rules, with any mods and settings of the command line. Raises UserError."""
    try:
        if puzzle.shipped and not mods:
            base = _shipped_rules(puzzle.mode)
        else:
            base = load(Request(puzzle.mode, (_MOD, *mods), file=Path(os.devnull))).rules
    except UserError as error:
        raise UserError(f"{puzzle.where('mode')}: {error}") from None
    known = base.declared(Goal)
    for name in puzzle.goal:
        if name not in known:
            raise UserError(
                f'{puzzle.where("goal")}: unknown goal "{name}"; {suggest(name, known)}'
            )
    actions, steps = base.declared(Action), " ".join(step.say for step in puzzle.steps)
    for key, text in {"teaches": puzzle.teaches, "hint": puzzle.hint, "solution": steps}.items():
        for name in KEY_IN_TEXT.findall(text):
            if name not in actions:
                remedy = suggest(name, actions)
                raise UserError(f"{puzzle.where(key)}: there is no key {{{name}}}; {remedy}")
    own = {
        "pieces.hold": puzzle.holds,
        "pieces.previews": min(len(puzzle.position.queue) - 1, _MOST_PREVIEWS),
        "goal.others": _squares_to_build(puzzle, base) | dict(puzzle.goal),
        "puzzle.limited": True,
        "puzzle.shape": puzzle.shape,
    }
    return vary_rules(base, {**own, **(settings or {})})


def start_puzzle(puzzle: Puzzle, rules: Rules) -> World:
    """Raises UserError, with the file and line, if its board or pieces do not suit the rules."""
    try:
        return start(rules, 0, puzzle.position)
    except UserError as error:
        key = "board" if "board" in str(error) else "queue"
        raise UserError(f"{puzzle.where(key)}: {error}") from None


@lru_cache
def _shipped_rules(mode: str) -> Rules:
    return load(Request(mode, (_MOD,), user=False)).rules


def _squares_to_build(puzzle: Puzzle, rules: Rules) -> dict[str, int]:
    width, board = rules[PlayfieldSettings].width, (puzzle.position.board or ())[::-1]
    letters, count = ".G" + "".join(rules.derive(shapes)), 0
    for y, row in enumerate(reversed(puzzle.shape)):
        if len(row) != width or not {*row} <= {*letters}:
            raise UserError(
                f'{puzzle.where("shape")}: the shape has the row "{row[:64]}"; '
                f"write {width} cells, each one of {letters}"
            )
        below = board[y] if y < len(board) else "." * width
        count += sum(want != "." and has == "." for want, has in zip(row, below, strict=False))
    return {"shape": count}
