"""`ecs-tetris simulate`: a game with no display."""

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any, TextIO

from components import PieceLocked, Position
from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.output import warn
from ecs_tetris.cli.simulate.scenario import batch_lines, read_scenario
from ecs_tetris.cli.simulate.script import play_script
from ecs_tetris.config import Config, Modes, Request, load
from ecs_tetris.engine import TICKS_PER_SECOND, ModError, UserError, World
from ecs_tetris.formats import fumen
from ecs_tetris.formats.log import MAX_TICKS
from ecs_tetris.game import new_seed, start
from ecs_tetris.mods.echo import Echo
from ecs_tetris.settings.preferences import DEFAULT_NAME
from ecs_tetris.stacking import PlayfieldSettings
from ecs_tetris.stacking.text import EMPTY, with_cells
from ecs_tetris.storage import Recorder

LONGEST_STALL = 5 * 60 * TICKS_PER_SECOND
PIECES = 100


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    options.add_config(parser)
    options.add_start(parser)
    options.add_puzzle(parser)
    options.add_bot(parser)
    parser.add_argument("--keys", default="", help='such as "cw +left 20 -left hard_drop"')
    parser.add_argument(
        "--pieces", type=int, metavar="N", help=f"how many the bot places (default: {PIECES})"
    )
    parser.add_argument("--json", action="store_true", help="print the state as one JSON object")
    parser.add_argument("--fumen", action="store_true", help="print the final board as a fumen")
    parser.add_argument("--trace", action="store_true", help="list each tick's events by system")
    parser.add_argument(
        "--echo", action="store_true", help="add an opponent who sends a mod's messages back"
    )
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--record", type=Path, metavar="FILE", help="save a replay")
    group.add_argument(
        "--batch", metavar="FILE", help="run one JSON scenario a line; - reads standard input"
    )


def run(args: argparse.Namespace) -> int:
    if args.pieces is not None and (args.pieces < 0 or not (args.bot or args.bot_command)):
        raise UserError("--pieces takes a count of 0 or more, and goes with --bot or --bot-command")
    request, position = options.request_from(args), options.position_from(args)
    puzzle = options.puzzle_from(args, "batch")
    if args.batch:
        return _run_batch(args, request, position)
    if puzzle:
        from ecs_tetris.puzzles.rules import rules_of, start_puzzle

        config = load(Request(file=request.file))
        config = replace(config, mode=Modes().load(puzzle.mode))
        game = start_puzzle(puzzle, rules_of(puzzle, request.mods, request.settings))
    else:
        config = options.load_and_warn(request)
        game = start(config.rules, new_seed() if args.seed is None else args.seed, position)
    with game:
        with _recorded(game, config, args.record) as checkpoint:
            forfeit = _play(game, config, args.keys, args, checkpoint)
        state = _state(game, args)
        print(json.dumps(state) if args.json else state["fumen"] if args.fumen else picture(game))
    if forfeit:
        warn(forfeit)
    return 1 if forfeit else 0


def _run_batch(args: argparse.Namespace, request: Request, position: Position) -> int:
    configs: dict[str, Config] = {}
    status = 0
    for number, line in enumerate(batch_lines(args.batch), 1):
        if not line.strip():
            continue
        try:
            scenario = read_scenario(line)
            wanted = scenario.request(request)
            if (key := repr(wanted)) not in configs:
                configs[key] = options.load_and_warn(wanted)
            seed = next(seed for seed in (scenario.seed, args.seed, new_seed()) if seed is not None)
            with start(configs[key].rules, seed, scenario.position(position)) as game:
                keys = args.keys if scenario.keys is None else scenario.keys
                if forfeit := _play(game, configs[key], keys, args):
                    raise UserError(forfeit)
                state = _state(game, args)
        except (UserError, OSError) as error:
            state, status = {"error": f"line {number}: {error}"}, 2
        print(json.dumps(state), flush=True)
    return status


def _play(
    game: World,
    config: Config,
    keys: str,
    args: argparse.Namespace,
    checkpoint: Callable[[], None] = lambda: None,
) -> str | None:
    """Run the keys, then the bot if there is one. Returns why it forfeited, if it did."""

    echo = Echo(game) if args.echo else None

    def step(ticks: int) -> None:
        for stride in repeat(1, ticks) if echo else [ticks]:
            if args.trace:
                # Standard output is for other programs when it carries JSON.
                _trace(game, stride, sys.stderr if args.json or args.batch else sys.stdout)
            else:
                game.step(stride)
            if echo:
                echo.answer()
        checkpoint()

    play_script(game, keys, step)
    if args.bot is None and args.bot_command is None:
        return None
    from ecs_tetris.bots import choose_bot, make_bot

    choice = choose_bot(args.bot, args.bot_command, config.preferences.bots.commands)
    assert choice
    locks, pieces = game.listen(PieceLocked), PIECES if args.pieces is None else args.pieces
    with make_bot(choice, game) as bot:
        last_lock = game.tick
        while pieces > 0 and not (game.over or bot.forfeit) and game.tick < MAX_TICKS:
            if game.tick - last_lock > LONGEST_STALL:
                return "the bot has locked no piece for five minutes; a mod may refuse its moves"
            bot.act(wait=True)
            step(1)
            pieces -= len(locks)
            last_lock = game.tick if locks else last_lock
            locks.clear()
        return bot.forfeit


@contextmanager
def _recorded(game: World, config: Config, path: Path | None) -> Iterator[Callable[[], None]]:
    if path is None:
        yield lambda: None
        return
    recorder = Recorder.to_file(path, config.mode.title)
    recorder.add(config.preferences.player.name or DEFAULT_NAME, game)
    fault = ""
    try:
        yield recorder.update
    except ModError as error:
        fault = str(error)
        raise
    finally:
        recorder.finish(fault=fault)


def _trace(game: World, ticks: int, out: TextIO) -> None:
    last = game.tick + ticks
    while game.tick < last and not game.over:
        for ran in game.trace():
            for event in ran.events:
                print(f"{game.tick:>6}  {ran.name:<17} {event}", file=out)


def _state(game: World, args: argparse.Namespace) -> dict[str, Any]:
    state = game.state()
    if args.fumen:
        view = game.view()
        width = view.width * view.scale if game.rules.get(PlayfieldSettings) else 0
        page = fumen.page_of(state.get("board", []), width)
        state["fumen"] = fumen.encode([page])
    return state


def picture(game: World) -> str:
    """Draw the board, with the piece in play in lower case, and the other figures below it."""
    state, view = game.state(), game.view()
    width, height = view.width * view.scale, view.height * view.scale
    rows = state.pop("board", [])
    for key in [key for key in state if re.fullmatch(r"piece(_[0-9]+)?", key)]:
        if piece := state.pop(key):
            rows = with_cells(rows, piece["cells"], piece["kind"].lower(), width)
    lines = [f"|{row}|" for row in (*[EMPTY * width] * (height - len(rows)), *rows)]
    lines.append(f"+{'-' * width}+")
    for key, value in {"seed": game.seed, **state}.items():
        if isinstance(value, dict):
            texts = {name: json.dumps(item).strip('"') for name, item in value.items()}
            value = ", ".join(f"{name} {text}" for name, text in texts.items())
        lines.append(f"{key:<10} {'-' if value in (None, '') else value}")
    return "\n".join(lines)
