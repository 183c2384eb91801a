"""The little language of `simulate --keys`."""

import re
from collections.abc import Callable

from components import AttackArrived
from ecs_tetris.engine import UserError, World
from ecs_tetris.formats.log import MAX_TICKS
from ecs_tetris.stacking import PlayfieldSettings

_GARBAGE = re.compile(r"garbage:([0-9]{1,9})(?:@([0-9]{1,9}))?")


def play_script(game: World, script: str, step: Callable[[int], None]) -> None:
    """Send the script's keys to the game, calling `step` with each number of ticks to run."""
    for word in script.lower().split():
        if word.isascii() and word.isdecimal():
            if len(word) > 9 or game.tick + int(word) > MAX_TICKS:
                raise UserError(f"a game can last {MAX_TICKS} ticks (24 hours); run fewer")
            step(int(word))
        elif any([_send(game, part) for part in word.split(",") if part]):  # noqa: C419 (sends all)
            step(1)


def _send(game: World, word: str) -> bool:
    """Returns whether it was a tap, which asks for a tick."""
    if word.startswith("garbage:"):
        game.send(_attack(game, word))
    elif word.startswith("+"):
        game.press(word[1:])
    elif word.startswith("-"):
        game.release(word[1:])
    else:
        game.tap(word)
        return True
    return False


def _attack(game: World, word: str) -> AttackArrived:
    playfield = game.rules.get(PlayfieldSettings)
    width = playfield.width if playfield else 1
    match = _GARBAGE.fullmatch(word)
    if not match or not 1 <= int(match[1]) <= 1000 or int(match[2] or 0) >= width:
        raise UserError(
            f'cannot use "{word[:40]}"; write garbage:LINES or garbage:LINES@COLUMN, '
            f"with 1 to 1000 lines and a column from 0 to {width - 1}"
        )
    return AttackArrived(int(match[1]), None if match[2] is None else int(match[2]))
