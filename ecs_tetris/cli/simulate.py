"""`ecs-tetris simulate`: a game with no display."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec

from components import Placed, Position
from ecs_tetris.cli import options
from ecs_tetris.cli.script import play_script
from ecs_tetris.config import Config, Request, read_text
from ecs_tetris.config.files import decode
from ecs_tetris.engine import Meta, UserError, World, suggest
from ecs_tetris.game import board_rows, new_seed, start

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


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    options.add_config(parser)
    options.add_start(parser)
    parser.add_argument("--keys", default="", help='such as "cw +left 20 -left hard_drop"')
    parser.add_argument("--json", action="store_true", help="print the state as one JSON object")
    parser.add_argument("--trace", action="store_true", help="list each tick's events by system")
    parser.add_argument(
        "--batch", metavar="FILE", help="run one JSON scenario a line; - reads standard input"
    )


def run(args: argparse.Namespace) -> int:
    if args.batch:
        return _run_batch(args)
    config = options.load_and_warn(options.request_from(args))
    seed = new_seed() if args.seed is None else args.seed
    with start(config.rules, seed, options.position_from(args)) as game:
        play_script(game, args.keys, _stepper(game, args))
        state = game.state()
        print(json.dumps(state) if args.json else picture(game))
    return 0


def _stepper(game: World, args: argparse.Namespace) -> Any:
    # With JSON on standard output, the trace goes beside it.
    out = sys.stderr if args.json or args.batch else sys.stdout
    return partial(_trace, game, out) if args.trace else game.step


def _trace(game: World, out: Any, ticks: int) -> None:
    for _ in range(ticks):
        if game.over:
            return
        for ran in game.trace():
            for event in ran.events:
                print(f"{game.tick:>6}  {ran.name:<17} {event}", file=out)


def _run_batch(args: argparse.Namespace) -> int:
    base, position = options.request_from(args), options.position_from(args)
    configs: dict[str, Config] = {}
    status = 0
    for number, line in enumerate(_lines(args.batch), 1):
        if line.strip():
            try:
                state = _run_scenario(_scenario(line), args, base, position, configs)
            except UserError as error:
                state, status = {"error": f"line {number}: {error}"}, 2
            print(json.dumps(state), flush=True)
    return status


def _lines(source: str) -> Iterator[str]:
    if source != "-":
        yield from read_text(Path(source), MAX_BATCH_BYTES).split("\n")
    elif b"\0" in (first := sys.stdin.buffer.readline())[:4]:
        yield from decode(first + sys.stdin.buffer.read(), "standard input").split("\n")
    else:
        # Line by line, so that another program can wait for each answer.
        yield first.decode("utf-8-sig", "replace")
        yield from (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)


def _scenario(line: str) -> Scenario:
    try:
        data = msgspec.json.decode(line, type=dict[str, Any])
        for key in data:
            if key not in Scenario.__struct_fields__:
                raise UserError(f'unknown key "{key}"; {suggest(key, Scenario.__struct_fields__)}')
        return msgspec.convert(data, Scenario)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise UserError(f"{error}; write one JSON object a line") from None


def _run_scenario(
    scenario: Scenario,
    args: argparse.Namespace,
    base: Request,
    position: Position,
    configs: dict[str, Config],
) -> dict[str, Any]:
    level = {} if scenario.level is None else {"level.start": scenario.level}
    request = replace(
        base,
        mode=scenario.mode or base.mode,
        mods=(*base.mods, *scenario.mods),
        settings={**base.settings, **scenario.set, **level},
    )
    if (key := repr(request)) not in configs:
        configs[key] = options.load_and_warn(request)
    position = Position(
        position.board if scenario.board is None else board_rows(scenario.board),
        position.queue if scenario.queue is None else scenario.queue,
        scenario.hold or position.hold,
        scenario.piece,
    )
    seed = next(seed for seed in (scenario.seed, args.seed, new_seed()) if seed is not None)
    with start(configs[key].rules, seed, position) as game:
        play_script(
            game, args.keys if scenario.keys is None else scenario.keys, _stepper(game, args)
        )
        return game.state()


def picture(game: World) -> str:
    """The board, with the piece in play in lower case, and the other figures below it."""
    state, view = game.state(), game.view()
    rows = {y: list(row) for y, row in enumerate(reversed(state.pop("board", [])))}
    for key in [key for key in state if key == "piece" or key.startswith("piece_")]:
        if piece := state.pop(key):
            for x, y in piece["cells"]:
                rows.setdefault(y, ["."] * view.width)[x] = piece["kind"].lower()
    top = max(view.height - 1, *rows, 0)
    lines = [f"|{''.join(rows.get(y, '.' * view.width))}|" for y in range(top, -1, -1)]
    lines.append(f"+{'-' * view.width}+")
    for key, value in {"seed": game.seed, **state}.items():
        if isinstance(value, dict):
            value = ", ".join(
                f"{name} {json.dumps(item).strip(chr(34))}" for name, item in value.items()
            )
        lines.append(f"{key:<10} {'-' if value in (None, '') else value}")
    return "\n".join(lines)
