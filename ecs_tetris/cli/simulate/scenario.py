"""The lines of `simulate --batch`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from components import Placed, Position
from ecs_tetris.cli.common import options
from ecs_tetris.config import Request
from ecs_tetris.engine import Meta, UserError, suggest
from ecs_tetris.settings.files import decode, read_text

MAX_BATCH_BYTES = 100_000_000


class Scenario(msgspec.Struct):
    """One line of a batch. What it leaves out comes from the command line."""

    mode: str | None = None
    seed: Annotated[int, Meta(ge=-options.MAX_SEED, le=options.MAX_SEED)] | None = None
    level: int | None = None
    mods: tuple[str, ...] = ()
    set: dict[str, Any] = {}
    queue: str | None = None
    hold: str | None = None
    board: tuple[str, ...] | str | None = None
    piece: Placed | None = None
    keys: str | None = None

    def request(self, base: Request) -> Request:
        level = {} if self.level is None else {"level.start": self.level}
        settings = {**base.settings, **self.set, **level}
        return replace(
            base, mode=self.mode or base.mode, mods=(*base.mods, *self.mods), settings=settings
        )

    def position(self, base: Position) -> Position:
        if isinstance(self.board, str):
            drawn = options.read_position(self.board)
            base = replace(drawn, queue=base.queue or drawn.queue, hold=drawn.hold or base.hold)
        elif self.board is not None:
            base = replace(base, board=self.board)
        queue = base.queue if self.queue is None else self.queue
        return Position(base.board, queue, self.hold or base.hold, self.piece or base.piece)


def batch_lines(source: str) -> Iterator[str]:
    """Yield the lines of a file, or of standard input for `-`."""
    if source != "-":
        yield from read_text(Path(source), MAX_BATCH_BYTES).split("\n")
    elif b"\0" in (first := sys.stdin.buffer.readline())[:4]:
        yield from decode(first + sys.stdin.buffer.read(), "standard input").split("\n")
    else:
        # Line by line, so that another program can wait for each answer.
        yield first.decode("utf-8-sig", "replace")
        yield from (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)


def _cause(line: str, error: Exception) -> str:
    """The standard library says what it expected and where, which msgspec does not."""
    try:
        json.loads(line)
    except json.JSONDecodeError as fault:
        return f"{fault.msg.removesuffix(' at')} at column {fault.colno}"
    except (ValueError, RecursionError):
        pass
    return str(error)


def read_scenario(line: str) -> Scenario:
    try:
        data = msgspec.json.decode(line)
    except RecursionError:
        raise UserError("nested too deeply; a scenario needs only a few levels") from None
    except msgspec.MsgspecError as error:
        raise UserError(f"not valid JSON ({_cause(line, error)}); mend that line") from None
    if not isinstance(data, dict):
        found = "an array" if isinstance(data, list) else "a bare value"
        raise UserError(f"write one JSON object a line, in braces, not {found}")
    for key in data:
        if key not in Scenario.__struct_fields__:
            raise UserError(f'unknown key "{key}"; {suggest(key, Scenario.__struct_fields__)}')
    try:
        return msgspec.convert(data, Scenario, strict=False)
    except (msgspec.ValidationError, OverflowError) as error:
        raise UserError(f"{error}; mend that value") from None
